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
export type Technique = keyof typeof TECHNIQUES;

const FAMILIES = Object.entries(TECHNIQUES).flatMap(([name, { source }]) =>
  isTechnique(name) ? [{ name, pattern: new RegExp(source, 'i') }] : [],
);

export function techniquesIn(text: string): Technique[] {
  return FAMILIES.filter(({ pattern }) => pattern.test(text)).map(({ name }) => name);
}

function isTechnique(name: string): name is Technique {
  return name in TECHNIQUES;
}
