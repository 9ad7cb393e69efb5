/** Why a question has its difficulty. */
export const difficulty = {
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
