import { seeded } from '../random.ts';

/** A topic of a placement. Topics name one another by their index in the map. */
export interface MapTopic {
  /** Every topic that it builds on, directly or through others. */
  buildsOn: readonly number[];
  right: number;
  missed: number;
  /** How many more questions it can be asked. */
  left: number;
}

/** The chance of a miss on a known topic, and of a right answer on an unknown one. */
const SLIP = 0.1;
const GUESS = 0.2;
/** The shares of a course that a learner may know, all equally likely before the first answer. */
const SHARES = [0.1, 0.3, 0.5, 0.7, 0.9];
const WARM_UP_SWEEPS = 50;
const SWEEPS = 400;

interface Variable {
  /** The topic and all that build on it. */
  blocks: Variable[];
  /** How much likelier its answers are if it is known, as a logarithm. */
  evidence: number;
  /** Those of `blocks` that have answers. */
  witnesses: Variable[];
  /** For each of `SHARES`, the chance that the topic is no gap. */
  priors: number[];
  isGap: boolean;
  /** The gaps in the topic and in those that it builds on. It is known when there are none. */
  gaps: number;
  timesKnown: number;
}

/**
 * The chance that the learner knows each topic, given the answers so far. A topic is known when neither it nor anything
 * that it builds on is a gap. A map has too many sets of gaps to list, so they are drawn by Gibbs sampling, with a fixed
 * seed: the same answers always give the same chances.
 */
export function chancesKnown(map: readonly MapTopic[]): number[] {
  const random = seeded(1);
  const variables = variablesOf(map);
  let shareIndex = 0;
  for (let sweep = -WARM_UP_SWEEPS; sweep < SWEEPS; sweep += 1) {
    for (const variable of variables) {
      const own = Number(variable.isGap);
      let evidence = 0;
      for (const blocked of variable.witnesses) if (blocked.gaps === own) evidence += blocked.evidence;
      const prior = variable.priors[shareIndex] ?? 0;
      variable.isGap = random() < (1 - prior) / (1 - prior + prior * Math.exp(evidence));
      const change = Number(variable.isGap) - own;
      if (change !== 0) for (const blocked of variable.blocks) blocked.gaps += change;
    }
    shareIndex = drawShare(variables, random());
    if (sweep >= 0) for (const variable of variables) variable.timesKnown += Number(variable.gaps === 0);
  }
  return variables.map(({ timesKnown }) => timesKnown / SWEEPS);
}

function variablesOf(map: readonly MapTopic[]): Variable[] {
  const variables = map.map(({ right, missed }): Variable => {
    const evidence = right * Math.log((1 - SLIP) / GUESS) + missed * Math.log(SLIP / (1 - GUESS));
    return { blocks: [], evidence, witnesses: [], priors: [], isGap: false, gaps: 0, timesKnown: 0 };
  });
  variables.forEach((variable, index) => {
    for (const need of [index, ...(map[index]?.buildsOn ?? [])]) variables[need]?.blocks.push(variable);
  });
  variables.forEach((variable, index) => {
    // A gap is rarer in a long chain, so that the chain may end anywhere along its length.
    const exponent = 2 / (1 + variable.blocks.length + (map[index]?.buildsOn.length ?? 0));
    variable.priors = SHARES.map((share) => share ** exponent);
    variable.witnesses = variable.blocks.filter(({ evidence }) => evidence !== 0);
  });
  return variables;
}

/** Draws an index of `SHARES`, by how well each share explains the gaps. `draw` is from 0 to 1. */
function drawShare(variables: readonly Variable[], draw: number): number {
  const weights = SHARES.map((_, index) => {
    let weight = 1;
    for (const { isGap, priors } of variables) weight *= isGap ? 1 - (priors[index] ?? 0) : (priors[index] ?? 0);
    return weight;
  });
  let rest = draw * weights.reduce((sum, weight) => sum + weight, 0);
  for (const [index, weight] of weights.entries()) {
    rest -= weight;
    if (rest < 0) return index;
  }
  return 0;
}
