import type { Wording } from './wording.ts';

/** Why a question has its difficulty. */
const en = {
  stated: 'stated in the bank',
  computed: (marks: readonly string[]): string =>
    `from its structure: ${marks.join(', ') || 'nothing that adds to it'}`,
  ideas: (count: number): string => `${count} knowledge points`,
  asset: 'a required figure',
  pages: 'an answer over several pages',
  late: 'a late chapter',
  open: 'an open answer',
  techniques: {
    piecewise: 'piecewise cases',
    sums: 'sums',
    integrals: 'integrals',
    conditioning: 'conditioning',
    substitution: 'substitution',
    proof: 'proof',
    recursion: 'recursion or induction',
    limits: 'limits and derivatives',
    matrices: 'matrices',
    optimisation: 'optimisation',
  },
};

const zh: typeof en = {
  stated: '题库标注',
  computed: (marks: readonly string[]): string => `按题目结构估算：${marks.join('、') || '没有加难因素'}`,
  ideas: (count: number): string => `${count} 个知识点`,
  asset: '需要看图',
  pages: '答案跨页',
  late: '章节靠后',
  open: '开放作答',
  techniques: {
    piecewise: '分段讨论',
    sums: '求和',
    integrals: '积分',
    conditioning: '条件化',
    substitution: '换元',
    proof: '证明',
    recursion: '递归或归纳',
    limits: '极限与导数',
    matrices: '矩阵',
    optimisation: '最优化',
  },
};

export const DIFFICULTY_WORDS: Wording<typeof en> = { en, zh };
