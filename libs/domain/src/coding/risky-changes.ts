import { newDependencies } from './new-dependencies.js';
import { capped, CUT_FLAG, isCut, linesOf, parseDiff, unmatched, type FileDiff } from './parse-diff.js';
import { excerpt, secretIn } from '../secrets/secret-in.js';

const SHELL = 'Dangerous shell call';
const PERMISSIONS = 'Widened permissions';
const RISKS: [RegExp, string][] = [
  [/\b(curl|wget)\b[^|]*\| *(sudo +)?((ba|z|da)?sh|python3?|node)\b|\bsh +(-c +)?"?[<$]\((curl|wget)/, SHELL],
  [/\brm +(-\w+ +)*(-\w*[rR]\w*|--recursive) +(-\w+ +)*["']?(\/|~|\$|\*|\.\.)/, SHELL],
  [/(^|[\s;&|"'`])(sudo +[\w-]|mkfs\b|dd +.*\bof=\/dev\/)|\bgit +push\b.* (--force|-f)(?![\w-])/, SHELL],
  [/\bshell *(= *True|: *true)|\bos\.(system|popen)\(|\bgetRuntime\(\)\.exec\(/, SHELL],
  [
    /(?<![\w.])(\w*(child_process|cp)\.)?exec(Sync)?\( *(`[^`]*\$\{|['"].*['"] *\+|[a-z_][\w.]* *[,)+])/i,
    SHELL,
  ],
  [/\bCommand(::new)?\("(\/bin\/)?(ba)?sh"|\bsystem[ (]+"[^"]*#\{/, SHELL],
  [/(?<![\w.])eval(\(| +["$])|\bnew Function\(/, 'Code run from text'],
  [/"((pre|post)?install|prepare)" *: *"/, 'Script that runs on installation'],
  [
    /\bchmod +(-\w+ +)*([0-7]?[0-7]{2}[2367]\b|[2467][0-7]{3}\b|[ug]*[ao][ugo]*\+[rx]*w|[ug]*\+[rwx]*s)/,
    PERMISSIONS,
  ],
  [/\b(chmod\w*|Chmod|mkdir\w*|MkdirAll|WriteFile|from_mode)\(.*\b0o?(777|666)\b/, PERMISSIONS],
  [
    /\b(privileged|allowPrivilegeEscalation|hostNetwork|hostPID): *true|--privileged\b|--cap-add\b|^USER root\b/,
    PERMISSIONS,
  ],
  [
    /\bwrite-all\b|\bpull_request_target\b|^\s*(contents|id-token|packages|actions|pull-requests): *write\b/,
    PERMISSIONS,
  ],
  [
    /"(Action|Principal)" *: *\[? *"\*"|\bGRANT ALL\b|Access-Control-Allow-Origin\W+\*|<uses-permission\b/,
    PERMISSIONS,
  ],
  [
    /rejectUnauthorized: *false|NODE_TLS_REJECT_UNAUTHORIZED|\bverify *= *False|InsecureSkipVerify: *true|\bcurl\b.* (-k|--insecure)\b/,
    'Certificate check turned off',
  ],
];
const LOG_CALL = /\b(console\.\w+|log(ger|ging)?\.\w+|print(ln|f)?!?|Print(ln|f)?)\((.*)/;
const SECRET_VALUE = /(password|secret|token|api_?key)\b(?! *[:=(])|process\.env *[,)]|os\.environ *[,)]/i;
const PROSE_OR_LOCK = /\.(md|rst|txt|lock|sum|snap)$|-lock\.(json|yaml)$/;
const COMMENT = /^\s*(\/\/|#|\/?\* )/;

/** A secret's name counts as a value, or inside braces, but not as a word of the message. */
function logsSecret(text: string): boolean {
  const given = LOG_CALL.exec(text)?.at(-1) ?? '';
  return SECRET_VALUE.test(
    given.replace(/(['"`])(.*?)\1/g, (words) => words.match(/\{[^}]*\}/g)?.join() ?? ''),
  );
}

function aboutFile(file: FileDiff): string[] {
  const { path, newMode } = file;
  const names = newDependencies(file);
  return [
    ...names.map((name) => `New dependency in ${path}: ${excerpt(name)}`),
    ...(newMode === '100755' ? [`Newly executable: ${path}`] : []),
    ...(newMode === '120000'
      ? [`New symbolic link: ${path} → ${excerpt(linesOf(file, '+')[0]?.text ?? '')}`]
      : []),
  ];
}

/** What in a change a Reviewer should look at twice, the gravest first. No secret that it finds is repeated. */
export function riskyChanges(diff: string): string[] {
  const files = parseDiff(diff);
  const on = (sign: '+' | '-') =>
    files.flatMap((file) => linesOf(file, sign).map((line) => ({ ...line, file })));
  // A line that only moved or was indented is no news, unless it has left prose for code.
  const added = unmatched(
    on('+'),
    on('-'),
    ({ file, text }) => `${String(PROSE_OR_LOCK.test(file.path))}${text.trim()}`,
  );
  const secrets: string[] = [];
  const risks: string[] = [];
  for (const { file, text, number } of added) {
    const place = `${file.path}:${number}`;
    const secret = secretIn(text);
    if (secret) secrets.push(`Possible secret at ${place}: ${secret}`);
    if (PROSE_OR_LOCK.test(file.path) || COMMENT.test(text)) continue;
    const risk = logsSecret(text) ? 'Secret may be logged' : RISKS.find(([sign]) => sign.test(text))?.[1];
    if (risk) risks.push(`${risk} at ${place}: ${excerpt(text)}`);
  }
  return capped([...(isCut(diff) ? [CUT_FLAG] : []), ...secrets, ...risks, ...files.flatMap(aboutFile)]);
}
