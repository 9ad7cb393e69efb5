import { fetchAnswersOnUnfold } from './parts/answers.ts';

fetchAnswersOnUnfold();
