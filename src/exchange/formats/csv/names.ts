/** A `side` is a front or a back, by its place. An `other` column tells a header from a card, and is not read. */
export type Role = keyof typeof NAMES | 'option';

const NAMES = {
  front:
    'front|question|q|term|word|prompt|side 1|side a|vocab|vocabulary|phrase|expression|concept|cue|keyword|cloze|' +
    'frage|vorderseite|begriff|wort|recto|mot|terme|pregunta|anverso|termino|palabra|pergunta|frente|domanda|vraag|' +
    'вопрос|слово|термин|正面|问题|問題|题目|題目|单词|单字|术语|表面|質問|単語|앞면|질문|단어',
  back:
    'back|answer|a|definition|meaning|translation|response|solution|side 2|side b|antwort|ruckseite|bedeutung|' +
    'ubersetzung|verso|reponse|traduction|respuesta|reverso|definicion|traduccion|significado|resposta|risposta|' +
    'antwoord|ответ|перевод|определение|背面|反面|答案|释义|定义|意思|翻译|裏面|答え|解答|意味|뒷면|답|정답|뜻',
  deck:
    'deck|subdeck|topic|subtopic|subject|category|chapter|unit|lesson|section|module|course|set|week|thema|kapitel|' +
    'stapel|tema|chapitre|theme|тема|牌组|主题|章节|分类|デッキ',
  tags: 'tag|label|schlagworter|etiqueta|etiquette|теги|标签|タグ|태그',
  type: 'type|card type|note type|notetype',
  guid: 'guid|uuid',
  side: 'text|sentence|name|description|explanation|kanji|hanzi|character|country|capital|deutsch|espanol|francais',
  other: 'id|no|nr|number|note|comment|hint|example|extra|source|difficulty|date|pinyin|reading|pronunciation',
} as const;

const LANGUAGES = 'en es fr de it pt nl sv no da fi pl cs hu ro el tr ru uk ar he fa hi zh ja ko vi th id la'.split(
  ' ',
);
const OPTION = /^(?:(?:option|choice|answer|选项) ?[a-h1-8]|[b-h])$/;
const NOT_THE_KEY = /^(?:wrong|incorrect|false|my|your|given)$/;
const FILLER = /^(?:card|correct|the) | (?:text|side|name)$/g;

const english = new Intl.DisplayNames('en', { type: 'language' });
const ROLES = new Map<string, Role>(LANGUAGES.map((code) => [plainName(english.of(code) ?? code), 'side']));
for (const role of ['front', 'back', 'deck', 'tags', 'type', 'guid', 'side', 'other'] as const) {
  for (const name of NAMES[role].split('|')) ROLES.set(plainName(name), role);
}

/** Whatever its letter case, accents, punctuation, plural or remark in brackets. */
export function roleOf(heading: string): Role | undefined {
  if (heading.trim() === '#') return 'other';
  const name = plainName(heading);
  if (OPTION.test(name)) return 'option';
  const core = name.replace(FILLER, '');
  const whole = ROLES.get(name) ?? known(core);
  const [first = '', last = '', ...more] = core.split(' ');
  if (whole !== undefined || more.length > 0 || NOT_THE_KEY.test(first)) return whole;
  // "Spanish word", "Model answer", "Question number"
  if (!/^\p{L}+$/u.test(first) || last.length < 2 || known(last) === undefined) return undefined;
  return ROLES.get(first) === 'side' && known(last) === 'front' ? 'side' : known(last);
}

function known(word: string): Role | undefined {
  return ROLES.get(word) ?? (word.length > 3 ? ROLES.get(word.replace(/s$/, '')) : undefined);
}

export function plainName(heading: string): string {
  return heading
    .replace(/(?<=[a-z])(?=[A-Z])/g, ' ')
    .toLowerCase()
    .normalize('NFKD')
    .replace(/\([^()]*\)|\[[^[\]]*\]|[\u0300-\u036f]/g, '')
    .replace(/[\s_\-:.*]+/g, ' ')
    .trim();
}
