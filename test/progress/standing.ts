import type { RawTotals } from '../../src/progress/totals.ts';
import { openVault } from '../../src/vault/read/open.ts';
import type { TestVault } from '../vault.ts';

/** The totals that quizzes and reports read, with each history at the card that it belongs to today. */
export const totalsIn = (v: TestVault) => openVault(v.context()).evidence().totals;

/** By question id, of those that have one. */
export const memoriesIn = (v: TestVault) =>
  new Map([...totalsIn(v).cards].flatMap(([id, { memory }]) => (memory ? [[id, memory]] : [])));

export const suspendedIn = (v: TestVault) =>
  [...totalsIn(v).cards].flatMap(([id, { suspended }]) => (suspended ? id : []));

/** The open mistakes of a fold that has no vault around it. */
export const mistakesOf = ({ cards }: RawTotals) => [...cards].flatMap(([, { mistake }]) => mistake ?? []);
