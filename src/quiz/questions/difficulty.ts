import type { Question } from '../../core/model/question.ts';
import type { QuestionType } from '../../core/model/question-kinds.ts';
import { DIFFICULTY_WORDS } from '../../locales/difficulty.ts';

export interface Difficulty {
  /** From 1 to 5. */
  level: number;
  reason: string;
}

const LEVEL_BY_POINTS = [1, 2, 3, 3, 4, 4];
const HARDEST = 5;
const MOST_TECHNIQUES = 2;
const OPEN_TYPES: readonly QuestionType[] = ['subjective', 'diagram', 'code'];

const lateChapters = new WeakMap<readonly Question[], number>();

/**
 * The stated difficulty, or else a floor from the question's structure, which is never written back.
 * Pass the same `bank` array each time: its chapters are then counted once.
 */
export function difficultyOf(question: Question, bank: readonly Question[], language: 'en' | 'zh' = 'en'): Difficulty {
  const words = DIFFICULTY_WORDS[language];
  const { difficulty, bank: item, type, prompt } = question;
  if (difficulty !== undefined) return { level: difficulty, reason: item?.difficulty_reason ?? words.stated };

  const ideas = new Set(item?.knowledge_points).size;
  const signs = [
    ...techniquesIn(prompt)
      .slice(0, MOST_TECHNIQUES)
      .map((name) => words.techniques[name]),
    item?.needs_assets === true && words.asset,
    new Set(item?.answer_source_pages).size > 1 && words.pages,
    item !== undefined && (item.chapters[0] ?? -1) >= firstLateChapter(bank) && words.late,
    OPEN_TYPES.includes(type) && words.open,
  ].filter((sign) => sign !== false);
  const points = signs.length + Math.min(2, Math.max(0, ideas - 1));
  const reason = words.computed(ideas > 1 ? [words.ideas(ideas), ...signs] : signs);
  return { level: LEVEL_BY_POINTS[points] ?? HARDEST, reason };
}

/** Where the last third of the bank's chapters begins. With fewer than three there is no such part. */
function firstLateChapter(bank: readonly Question[]): number {
  const known = lateChapters.get(bank);
  if (known !== undefined) return known;
  const chapters = [...new Set(bank.flatMap((question) => question.bank?.chapters[0] ?? []))].sort((a, b) => a - b);
  const first = (chapters.length < 3 ? undefined : chapters.at(-Math.round(chapters.length / 3))) ?? Infinity;
  lateChapters.set(bank, first);
  return first;
}

/**
 * The families of technique that a question may name, in English, in Chinese and in notation.
 * Everyday senses are left out: "sum up", "time limit", "loop condition" and "approve" name none.
 */
const TECHNIQUES = {
  piecewise: /\bpiece-?wise\b|分段|\\begin\{cases\}/,
  sums: /\bsums?\b(?! up\b)|\bsummations?\b|\b(?:power|geometric|taylor|infinite|harmonic) series\b|求和|级数|∑|\\sum/,
  integrals:
    /\bintegra(?:ls?|te[ds]?|ting|nds?)\b|\bintegration\b(?! test)|\bantiderivative|积分|[∫∬∮]|\\i{1,3}nt(?![a-z])/,
  conditioning:
    /\bconditioning\b|\bcondition(?:ed)? on\b|\bconditional (?:prob|exp|dist|dens|var|ind|entr|p[md]f)|\bbayes|\btotal probability\b|条件(?:概率|期望|分布|密度|方差|独立)|贝叶斯|全概率/,
  substitution: /\bsubstitut(?:e[ds]?|ing|ions?)\b|\bchange of variables?\b|换元|代换|代入|变量替换/,
  proof: /\bpro(?:ve[sdn]?|ving|ofs?)\b|\bshow that\b|证明|求证|试证|反证/,
  recursion: /\brecurs(?:e|ion|ive|ively)\b|\brecurrences?\b|\binduct(?:ion|ive|ively)\b|递归|递推|归纳/,
  limits:
    /(?<!time |memory |rate |speed |size )\blimits?\b|\bderivatives?\b|\bdifferentiat(?:e|ing|ion)\b(?! between)|\\lim(?![a-z])|∂|\\partial|极限|导数|求导|偏导|微分/,
  matrices: /\bmatri(?:x|ces)\b|\bdeterminants?\b|\beigen|\\begin\{[pbv]matrix\}|矩阵|行列式|特征值|特征向量/,
  optimisation:
    /\b(?:optim|maxim|minim)i[sz](?:e[ds]?|ing|ations?)\b|\blagrange multiplier|\blinear programming\b|最优化|优化|最大化|最小化|极值|线性规划/,
};
type Technique = keyof typeof TECHNIQUES;

const FAMILIES = Object.entries(TECHNIQUES).flatMap(([name, { source }]) =>
  isTechnique(name) ? [{ name, pattern: new RegExp(source, 'i') }] : [],
);

function techniquesIn(text: string): Technique[] {
  return FAMILIES.filter(({ pattern }) => pattern.test(text)).map(({ name }) => name);
}

function isTechnique(name: string): name is Technique {
  return name in TECHNIQUES;
}
