// So that a door reads a note's syntax as lint and the quiz do.
export { headingKey } from '../../markdown/body/excerpt.ts';
export { type Mark, replaceMarks } from '../../markdown/body/marks.ts';
export { parseSafely } from '../../markdown/body/parse-safely.ts';
export { typesetTex } from '../../markdown/body/typeset.ts';
