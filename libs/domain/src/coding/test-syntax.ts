/** How one language's tests look. Each pattern is for one line. */
export interface TestSyntax {
  /** The first group that matches is the test's name. */
  test: RegExp;
  /** Makes a test of the function below it, whose name `test` then gives. */
  marker?: RegExp;
  /** Keeps tests from running or from counting. */
  skip: RegExp;
  assertion: RegExp;
  comment: RegExp;
}

const SLASHES = /^\s*(\/\/|\/\*|\*( |$))/;
const HASH = /^\s*#/;

const SYNTAX: [RegExp, TestSyntax][] = [
  [
    /\.[cm]?[jt]sx?$/,
    {
      test: /(?:(?<![\w.$])(?:[xf]?it|x?test|specify|t\.test|Deno\.test)(?:\.(?!each|describe|step|use)\w+)*|(?<![\w.$])(?:it|test)\.[\w.]*each\(.*\)|^\s*\]\))\(\s*(?:'((?:\\.|[^'\\])*)'|"((?:\\.|[^"\\])*)"|`([^`]*)`)/,
      skip: /\b(it|test|describe|suite|context|specify)(\.\w+)*(\.|\[['"])(skip|only|todo|failing|fails|fixme|skipIf|runIf)\b|(?<![\w.])(x(it|test|describe|context)|f(it|describe))[(.]\s*(['"`]|each|$)|\b(t|this|ctx|context)\.(skip|todo)\(|['"`], *\{.*\b(skip|todo|only): *(?!false)\S/,
      assertion:
        /\b(expect|assert)\w*[.(]|\.should\b|^\s*\)?\.(to[A-Z.]|not\.|resolves|rejects)|\bt\.(is|not|ok|true|false|throws\w*|\w*[eE]qual|same)\(/,
      comment: SLASHES,
    },
  ],
  [
    /\.py$/,
    {
      test: /^\s*(?:async )?def (test\w*)\(/,
      skip: /\bmark\.(skip|skipif|xfail)\b|\bpytest\.(skip|xfail|importorskip)\(|@(unittest\.)?(skip|skipIf|skipUnless|expectedFailure)\b|\b[sS]kipTest\b|__test__ *= *False|\bcollect_ignore/,
      assertion: /^\s*assert\b|\.assert\w*\(|\bpytest\.(raises|warns|fail)\(|\bself\.fail\(/,
      comment: HASH,
    },
  ],
  [
    /\.go$/,
    {
      test: /^func (?:\(.*?\) )?((?:Test|Fuzz|Example)\w*)\(|\bt\.Run\("([^"]*)"/,
      skip: /\.Skip(f|Now)?\(|^\/\/(go:build| \+build) .*\bignore\b/,
      assertion: /\b[tb]\.(Error|Fatal|Fail)\w*\(|\b(assert|require)\.\w+\(|^\s*if .*\b(got|want|expected)\b/,
      comment: /^\s*(\/\/(?!go:build| \+build)|\/\*)/,
    },
  ],
  [
    /\.rs$/,
    {
      marker: /#\[(\w+::)?(test|rstest)\b/,
      test: /\bfn (\w+)/,
      skip: /#\[(ignore|should_panic|cfg_attr\(.*\bignore|cfg\(any\(\)\))/,
      assertion: /\bassert\w*!/,
      comment: SLASHES,
    },
  ],
  [
    /\.(java|kt)$/,
    {
      marker: /@(Test|ParameterizedTest|RepeatedTest|TestFactory)\b/,
      test: /\b(?:void|fun|Stream<\w+>) (\w+|`[^`]+`) *\(/,
      skip: /@(Disabled\w*|Ignore)\b|\bassume(True|False|That)\(|@Test\(.*enabled *= *false/,
      assertion: /\b(assert\w*|verify|fail)\(|^\s*\.(is|has|contains)[A-Z(]/,
      comment: SLASHES,
    },
  ],
  [
    /\.rb$/,
    {
      test: /^\s*(?:def (test_\w+)|[xf]?(?:it|specify|scenario|test)[ (]+(?:'([^']*)'|"([^"]*)"))/,
      skip: /^\s*(skip|pending|[xf](it|describe|context|specify|scenario))\b(?! *=)|, *(:(skip|focus|pending)\b|(skip|focus|pending): *(?!false)\S)/,
      assertion: /\b(assert|refute)\w*[ (]|\bexpect *[({]|\bis_expected\b|\.(should|must_|wont_)/,
      comment: HASH,
    },
  ],
];

export const syntaxOf = (path: string): TestSyntax | undefined =>
  SYNTAX.find(([name]) => name.test(path))?.[1];

/** Runners find tests by these names, so a file that loses such a name is no longer run. */
export const hasTestName = (path: string): boolean =>
  /[._-](test|spec)\.[cm]?[jt]sx?$|(^|\/)test([_-][^/]*)?\.(py|rb|[cm]?[jt]s)$|_(test|spec)\.(py|go|rb)$|(Tests?|IT)\.(java|kt)$/.test(
    path,
  );

export const isTestFile = (path: string): boolean =>
  !!syntaxOf(path) && (hasTestName(path) || /(^|\/)(tests?|__tests__|specs?|e2e)\//.test(path));

export const isRecordedResult = (path: string): boolean => /\.(snap|golden|ambr)$/.test(path);

export const isTestConfiguration = (path: string): boolean =>
  /(^|\/)((jest|vitest|playwright|cypress|karma|ava)\.(config|conf|setup|workspace)\.\w+|\.(mocharc|nycrc|c8rc|taprc)[.\w]*|pytest\.(ini|toml)|tox\.ini|noxfile\.py|conftest\.py|\.coveragerc|\.rspec|(spec|test|rails)_helper\.rb|nextest\.toml|junit-platform\.properties|phpunit\.xml[.\w]*|(run[-_]?)?tests?\.sh|\.gitlab-ci\.yml)$|^\.github\/workflows\//.test(
    path,
  );

/** Files with settings for tests among others. */
export const isBuildFile = (path: string): boolean =>
  /(^|\/)(package\.json|pyproject\.toml|setup\.cfg|Cargo\.toml|pom\.xml|build\.gradle(\.kts)?|(GNUm|[Mm])akefile|Rakefile|vite\.config\.\w+|\.npmrc)$/.test(
    path,
  );
