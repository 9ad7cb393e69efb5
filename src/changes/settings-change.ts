import { LstackError } from '../core/errors.ts';
import { isDay } from '../core/model/day.ts';
import { DEFAULT_SETTINGS, type Settings } from '../core/model/settings.ts';
import { nearest } from '../core/suggest.ts';
import type { PropertyValue } from '../markdown/frontmatter/edit.ts';
import { keyShape } from '../markdown/frontmatter/fields.ts';
import { shown } from '../markdown/frontmatter/values.ts';
import { setSettings } from '../markdown/settings/edit.ts';
import { readSettings, SWITCH } from '../markdown/settings/read.ts';
import { type Assignment, assignedList, bracketedItems, notAList, typed } from './node/assignment.ts';

/** Only agents read these, so the program has no default for them. */
const AGENT_SWITCHES = ['overview', 'node_available'];
const AGENT_TEXTS = ['subject', 'created', 'voice.register', 'voice.verbosity', 'voice.humor', 'voice.bluntness'];

/** The text of `lstack.yaml` after these changes, each value in its normal form. Refuses impossible settings. */
export function assignSettings(text: string, assignments: readonly Assignment[]): string {
  const edited = assignments.reduce((soFar, assignment) => {
    const path = settingNamed(assignment);
    const isRemoval = assignment.operator === '=' && assignment.value === '';
    return setSettings(soFar, { [path]: isRemoval ? undefined : valueFor({ ...assignment, key: path }, soFar) });
  }, text);
  const wrong = readSettings(edited).problems.find(({ level }) => level === 'ERROR');
  if (wrong === undefined) return edited;
  throw new LstackError('bad_settings', `lstack.yaml:${wrong.line}: ${wrong.message}. Correct that too.`);
}

function byPath(settings: Settings): Map<string, PropertyValue> {
  return new Map(
    Object.entries(settings).flatMap(([key, value]): [string, PropertyValue][] =>
      value instanceof Object && !Array.isArray(value)
        ? Object.keys(value).map((inner) => [`${key}.${inner}`, Reflect.get(value, inner)])
        : [[key, value]],
    ),
  );
}

function settingNamed({ key, operator, value }: Assignment): string {
  const paths = [...byPath(DEFAULT_SETTINGS).keys(), ...AGENT_SWITCHES, ...AGENT_TEXTS];
  const known = paths.find((path) => keyShape(path) === keyShape(key));
  if (known !== undefined) return known;
  if (keyShape(key) === 'lstack') {
    throw new LstackError('refused', 'lstack is the version of the vault, which `lstack upgrade` looks after.');
  }
  const last = (path: string): string => path.slice(path.lastIndexOf('.') + 1);
  const leaf = nearest(last(key), paths.map(last));
  const meant = paths.find((path) => last(path) === leaf);
  // A voice can have any trait, and whatever stands in the file can be taken out.
  const isTrait = /^voice\.[^.]+$/.test(key) && !meant?.startsWith('voice.');
  if (isTrait || (operator === '=' && value === '' && meant === undefined)) return key;
  const inGroup = paths.filter((path) => path.startsWith(`${key}.`));
  const choices = (inGroup.length > 0 ? inGroup : paths).join(', ');
  const advice = meant === undefined || inGroup.length > 0 ? `Choose from ${choices}.` : `Did you mean ${meant}?`;
  throw new LstackError('refused', `${shown(key)} is not a setting. ${advice}`);
}

function valueFor(assignment: Assignment, text: string): PropertyValue {
  const { key, operator, value } = assignment;
  const had = byPath(readSettings(text).settings).get(key);
  if (Array.isArray(had)) {
    const items = [normalValue(key, bracketedItems(value) ?? (value || []))].flat().map(String);
    return normalValue(key, assignedList(assignment, had.map(String), items));
  }
  if (operator !== '=') throw notAList(assignment);
  if (had !== undefined) return normalValue(key, value);
  if (key === 'created' && !isDay(value)) throw impossible(`created is ${shown(value)}; expected YYYY-MM-DD`);
  if (!AGENT_SWITCHES.includes(key)) return typed(value);
  const read = SWITCH.schema.safeParse(value);
  if (!read.success) throw impossible(`${key} is ${shown(value)}; expected ${SWITCH.expected}`);
  return read.data;
}

function normalValue(path: string, written: PropertyValue): PropertyValue {
  const { settings, problems } = readSettings(setSettings('', { [path]: written }));
  if (problems[0]) throw impossible(problems[0].message);
  return byPath(settings).get(path) ?? written;
}

function impossible(message: string): LstackError {
  return new LstackError('refused', `That setting is not possible: ${message}.`);
}
