// Secrets that have no shape of their own, and are known by what stands before them. Each matches the secret alone.

/** Not a variable, a stand-in, or a port with a query or a fragment after it. */
export const URL_PASSWORD =
  /(?<=:\/\/[\w.~%+-]{0,100}:)(?![$<{%[]|(?:password|pass|secret|\*+)@|\d{1,5}[?#])[^\s/@"'`\\]{3,200}(?=@)/;

const WORD = /[A-Z]{0,5}[a-z]{0,20}\d{0,4}/.source;
const PHRASE = `${WORD}(?:[/.-]${WORD}){0,20}(?![\\w.+/=-])`;
const IN_HEADER = /(?<=[Aa]uthorization\W{1,6}\w{5,6} )/.source;

/** Outside a header, a phrase such as "Basic authentication/OAuth2" is prose. */
export const AUTHORIZATION = new RegExp(
  `(?<=\\b(?:Bearer|Basic) )(?=[\\w.+/=-]{0,200}\\d)(?:${IN_HEADER}|(?!${PHRASE}))[\\w.+/=-]{20,}`,
);
