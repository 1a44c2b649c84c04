/** Only a `primary` source can carry a conclusion. The others point the way to one. */
export type SourceStanding = 'primary' | 'cached' | 'archive' | 'searchResults' | 'aggregator' | 'copy';

/** A host covers the names below it. */
const HOSTS: [SourceStanding, string[]][] = [
  ['cached', ['webcache.googleusercontent.com', 'cc.bingj.com', 'cdn.ampproject.org', 'translate.goog']],
  ['cached', ['r.jina.ai', '12ft.io', 'cachedview.nl', 'yandexwebcache.net', 'cache.baiducontent.com']],
  ['archive', ['web.archive.org', 'archive-it.org', 'ghostarchive.org', 'perma.cc', 'webcitation.org']],
  ['archive', ['today', 'ph', 'is', 'li', 'md', 'vn', 'fo'].map((ending) => `archive.${ending}`)],
  ['searchResults', ['html.duckduckgo.com', 'lite.duckduckgo.com', 'search.yahoo.com', 'scholar.google.com']],
  ['aggregator', ['wikipedia.org', 'wikiwand.com', 'dbpedia.org', 'baike.baidu.com', 'grokipedia.com']],
  [
    'aggregator',
    ['reddit.com', 'news.ycombinator.com', 'lobste.rs', 'slashdot.org', 'digg.com', 'quora.com'],
  ],
  ['aggregator', ['news.google.com', 'news.yahoo.com', 'msn.com', 'flipboard.com', 'techmeme.com']],
  ['aggregator', ['newsbreak.com', 'ground.news', 'feedly.com', 'pinterest.com', 'perplexity.ai']],
];

/** Forms that show what a page is on any host. They are matched against host, path and query. */
const FORMS: [SourceStanding, RegExp][] = [
  ['cached', /[?&]q=cache(:|%3A)|^(www\.)?google\.[a-z.]+\/amp\//i],
  ['archive', /\/\d{8,14}[a-z_]{0,3}\/https?:/i],
  [
    'searchResults',
    /^[^?]*\/(search|results)(\.\w+)?\/?\?(.*&)?(q|query|p|text|term|search_query|keywords?)=/i,
  ],
  ['searchResults', /^[^/]*\/s?\?(.*&)?(q|s|wd|query|term)=/i],
];

const isWithin = (host: string, domain: string): boolean => host === domain || host.endsWith(`.${domain}`);
const hostOf = (url: URL): string => url.hostname.replace(/^(www|m|amp)\.|\.$/g, '');

/** What a page's address, and the original that it names, show it to be. Nothing against it makes it `primary`. */
export function standingOfUrl(finalUrl: string, canonicalUrl?: string): SourceStanding {
  const url = new URL(finalUrl);
  const host = hostOf(url);
  const [standing] =
    HOSTS.find(([, domains]) => domains.some((domain) => isWithin(host, domain))) ??
    FORMS.find(([, form]) => form.test(url.host + url.pathname + url.search)) ??
    [];
  if (standing) return standing;
  if (canonicalUrl === undefined || !URL.canParse(canonicalUrl, finalUrl)) return 'primary';
  const original = hostOf(new URL(canonicalUrl, finalUrl));
  return original === '' || isWithin(host, original) || isWithin(original, host) ? 'primary' : 'copy';
}
