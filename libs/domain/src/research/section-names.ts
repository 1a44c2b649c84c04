/** `open` sections tell of the work and not of the world, so they need no citations. `listing` is a list of sources. */
export type SectionKind = 'claims' | 'conclusion' | 'open' | 'listing';

const names = (...lists: string[]): string => lists.join('|');

/** The whole heading must be made of these, so that "Limits of the battery" is no way out. */
const OPEN = new RegExp(
  `^(?:${names(
    '(?:(?:research|search|our) )?(?:methods?|methodology|approach|questions?)|scope|searches|about this report',
    'limits|limitations|caveats|gaps|(?:open|unanswered) questions|further research|(?:table of )?contents',
    'methoden?|methodik|grenzen|einschränkungen|offene fragen|méthode|méthodologie|limites|questions ouvertes',
    'método|metodolog[íi]a|limitaciones|limitações|preguntas abiertas|методы?|методика|ограничения|открытые вопросы',
    '方法|研究方法|調査方法|局限性?|限界|待解决的问题|未解決の問題',
  )})$`,
  'u',
);

/** One of these anywhere in the heading is enough. */
const CONCLUSION = new RegExp(
  names(
    '\\b(?:conclu[sd]|summary|answers?\\b|recommend|verdict|takeaways?|key (?:findings|points)|bottom line|tl;?dr)',
    '^abstract$|fazit|zusammenfassung|schlussfolgerung|empfehlung|résumé|recommandation|resumen|resumo|recomenda',
    'вывод|заключение|рекомендаци|结论|結論|总结|摘要|建议|まとめ|要約|提言|결론|요약',
  ),
  'u',
);
const LISTING = /^(?:references|bibliography|works cited|citations|sources(?: used| consulted| cited)?)$/;

/** What a heading makes of the text below it, or undefined where its name says nothing. */
export function sectionKind(heading: string): SectionKind | undefined {
  const name = heading
    .toLowerCase()
    .replace(/^[^\p{L}]+|[\s*_#:：.]{1,20}$/gu, '')
    .replace(/\s+/g, ' ');
  if (CONCLUSION.test(name)) return 'conclusion';
  if (LISTING.test(name)) return 'listing';
  return name.split(/,? (?:and|&|und|et|y|и) |, | ?\/ ?/).every((part) => OPEN.test(part))
    ? 'open'
    : undefined;
}

/** Whether a paragraph calls itself a conclusion, wherever it stands. */
export function concludes(paragraph: string): boolean {
  const label = /^[\s>*_-]{0,8}([^:：.\n]{1,30})[:：]/.exec(paragraph)?.[1];
  if (label !== undefined && sectionKind(label) === 'conclusion') return true;
  return /^[\s>*_-]{0,8}(?:in (?:conclusion|summary)|to (?:conclude|sum up)|(?:we|i) (?:conclude|recommend))\b/i.test(
    paragraph,
  );
}
