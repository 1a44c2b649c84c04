import { ENGINE, Journal, PERSON, refusalOf, typesOf } from '../log/journal.fixture.js';
import { knowledgeDecider, knowledgeRef, knowledgeScopeOf } from './knowledge.js';
import { termsOf } from './terms.js';

function givenFile() {
  const journal = new Journal(knowledgeDecider, 'knowledge');
  const add = (name, blob, bytes = 1) =>
    journal.send({ type: 'add', scope: { kind: 'team', id: 'crew' }, name, blob, bytes }, PERSON);
  const [{ file }] = add('Café.txt', 'one');
  return { add, report: (type, fields) => journal.send({ type, file, ...fields }, ENGINE) };
}

describe('knowledge files', () => {
  it('are one file under either Unicode form of a name, and are replaced by new content', () => {
    const { add } = givenFile();
    expect(add('Café.txt'.normalize('NFD'), 'one')).toEqual([]);
    expect(typesOf(add('Café.txt', 'two'))).toEqual(['fileRemoved', 'fileAdded']);
  });

  it('are read again when added after a failure', () => {
    const { add, report } = givenFile();
    report('fileFailed', { code: 'tooSlow', message: 'Slow.' });
    expect(typesOf(add('Café.txt', 'one'))).toContain('fileAdded');
  });

  it('store once the part that two runners both embedded', () => {
    const { report } = givenFile();
    const part = (from) => report('passagesEmbedded', { model: 'm', from, count: 2, blob: 'b' }).length;
    expect([part(0), part(0), part(4), part(2)]).toEqual([1, 0, 0, 1]);
  });

  it.each([
    ['a/b.txt', 1, /^invalid/],
    ['..', 1, /^invalid/],
    ['a\nb.txt', 1, /^invalid/],
    ['big.txt', 1024 ** 3, /1 GiB/],
  ])('refuse %j of %d bytes', (name, bytes, refusal) => {
    expect(refusalOf(() => givenFile().add(name, 'two', bytes))).toMatch(refusal);
  });

  it('are 500 at most, and one of those can still be replaced', () => {
    const { add } = givenFile();
    for (let count = 1; count < 500; count += 1) add(`${count}.txt`, 'two', 1);
    expect(refusalOf(() => add('last.txt', 'two', 1))).toMatch(/^limit: .* 500 files/);
    expect(add('1.txt', 'three', 1)).not.toEqual([]);
  });

  it("of a team that is named like a mission are not that mission's", () => {
    const scopes = ['team', 'mission'].map((kind) => ({ kind, id: 'm-1' }));
    expect(new Set(scopes.map((scope) => knowledgeRef(scope).ownerId)).size).toBe(2);
    expect(scopes.map(knowledgeRef).map(knowledgeScopeOf)).toEqual(scopes);
  });
});

it.each([
  ['damaged pallets', 'Report any DAMAGE to a pallet.'],
  ['cafe strasse', 'Das Café in der Straße'],
  ['istanbul', 'İSTANBUL'],
  ['abc 123', 'ＡＢＣ－１２３'],
  ['库存', '每周三盘点库存。'],
  ['猫', '我家的猫很胖'],
  ['カタログ', '最新のｶﾀﾛｸﾞです'],
  ['재고', '재고를 확인합니다'],
  ['สินค้า', 'ตรวจนับสินค้าทุกวันพุธ'],
  ['كتاب', 'هذا كِتَاب'],
  ['склад', 'Наш СКЛАД закрыт'],
  ['किताब', 'यह किताब है'],
])('"%s" is found in "%s"', (query, text) => {
  expect(termsOf(query)).not.toEqual([]);
  expect(termsOf(text, true)).toEqual(expect.arrayContaining(termsOf(query)));
});
