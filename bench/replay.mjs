// @ts-check
// Replays a review log through src/progress/card-memory.ts, and prints how well it predicted each answer.
// npm run bench -- replay <review-log.csv>, with the columns card_id, review_rating (1 to 4) and review_time (ISO).
import fs from 'node:fs';
import { parse } from 'csv-parse/sync';
import { core } from './tools/load-core.mjs';
import { logLoss, stop } from './tools/report.mjs';

/** @type {Rating[]} */
const RATINGS = ['again', 'hard', 'good', 'easy'];

/** @typedef {Parameters<typeof core.afterRating>[2]} Rating */
/** @typedef {{card: string, rating: Rating, time: number}} Review */
/** @typedef {{chance: number, recalled: boolean}} Prediction */

/** @type {(file: string) => Review[]} */
function readLog(file) {
  /** @type {{record: Record<string, string>, info: {lines: number}}[]} */
  const rows = parse(fs.readFileSync(file), { columns: true, bom: true, skip_empty_lines: true, info: true });
  const reviews = rows.map(({ record, info }) => {
    const { card_id: card, review_rating, review_time = '' } = record;
    const [rating, time] = [RATINGS[Number(review_rating) - 1], Date.parse(review_time)];
    if (card && rating && !Number.isNaN(time)) return { card, rating, time };
    return stop(`${file}:${info.lines}: expected a card_id, a review_rating from 1 to 4 and an ISO review_time.`);
  });
  return reviews.sort((a, b) => a.time - b.time);
}

/**
 * Days turn at midnight UTC. Only a review on a later day than the last is predicted.
 * @type {(reviews: Review[], counted: 'every' | 'first of a day') => Prediction[]}
 */
function predict(reviews, counted) {
  /** @type {Map<string, ReturnType<typeof core.afterRating>>} */
  const cards = new Map();
  const predictions = [];
  for (const { card, rating, time } of reviews) {
    const day = core.day(new Date(time).toISOString().slice(0, 10));
    const memory = cards.get(card);
    const isRepeat = memory?.lastAsked === day;
    if (memory && !isRepeat) predictions.push({ chance: core.recallOf(memory, day), recalled: rating !== 'again' });
    if (counted === 'every' || !isRepeat) cards.set(card, core.afterRating(memory, day, rating));
  }
  return predictions;
}

const [file] = process.argv.slice(2);
if (file === undefined || !fs.existsSync(file)) stop('Give a review log: npm run bench -- replay <review-log.csv>');

const reviews = readLog(file);
const predictions = predict(reviews, 'every');
if (predictions.length === 0) stop(`${file} has no card that was reviewed on two days, so nothing can be predicted.`);
const chance = predictions.filter(({ recalled }) => recalled).length / predictions.length;
console.log(`${reviews.length} reviews, ${predictions.length} of them on a later day than the one before`);
console.log(`log loss ${logLoss(predictions)} from every review`);
console.log(`log loss ${logLoss(predict(reviews, 'first of a day'))} from each day's first, as a vault counts them`);
console.log(`a constant guess gives ${logLoss(predictions.map(({ recalled }) => ({ chance, recalled })))}`);
