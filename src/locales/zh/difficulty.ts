import type { difficulty as en } from '../en/difficulty.ts';

export const difficulty: typeof en = {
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
