/** From the first to the last that a learner earns. */
export const BELTS = ['white', 'yellow', 'orange', 'green', 'blue', 'brown', 'black'] as const;
export type Belt = (typeof BELTS)[number];
