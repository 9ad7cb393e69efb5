import type { Question } from '../core/model/question.ts';
import { cardsOf } from '../markdown/cards/cards.ts';
import { cardQuestion } from '../quiz/questions/card-question.ts';
import { atBankItem } from './locate.ts';
import type { Report, ScannedVault } from './rule.ts';

/** Reports each card and bank item that may be a choice and has a problem. A bank item is reported on the line of `field`. */
export function checkChoices(
  { scans, banks, cardSyntax }: ScannedVault,
  field: string,
  problemOf: (question: Question) => string | null,
): Report[] {
  const inCards = scans
    .filter(({ mayHaveChoices }) => mayHaveChoices)
    .flatMap(({ node }) =>
      cardsOf(node, cardSyntax).cards.flatMap((card): Report[] => {
        const message = problemOf(cardQuestion(card, node.id));
        return message === null ? [] : [{ path: node.path, line: card.line, message }];
      }),
    );
  const inBanks = banks.questions.flatMap((question) => {
    const message = problemOf(question);
    return message === null ? [] : [atBankItem(banks, question, field, message)];
  });
  return inCards.concat(inBanks);
}
