// Made-up text whose words are as unevenly frequent as those of real prose. It is the same in every run.
const SYLLABLES = 'ba ko mi tu ra ne zo fi lu da pe gi vo sha ku te'.split(' ');
const VOCABULARY = 60_000;

export function proseMaker(seed = 1) {
  let state = seed;
  const random = () => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32;
  const word = () => {
    const rank = Math.floor(VOCABULARY ** random());
    return Array.from(rank.toString(16), (digit) => SYLLABLES[parseInt(digit, 16)]).join('');
  };
  return (words: number) => Array.from({ length: words }, word).join(' ');
}
