import { add } from '../../actions/edit/add.ts';
import { deleteNode } from '../../actions/edit/delete.ts';
import { edit } from '../../actions/edit/edit-card.ts';
import { move } from '../../actions/edit/move.ts';
import { newNodes } from '../../actions/edit/new.ts';
import { set } from '../../actions/edit/set.ts';
import { initWith } from '../../actions/setup/init.ts';
import { INSTALLATION } from '../../disk/installation.ts';
import type { Tool } from '../tool.ts';
import { proposer } from './changing.ts';

export const AUTHORING_TOOLS: readonly Tool[] = [
  {
    ...proposer(
      'init',
      'Propose a new vault',
      initWith(INSTALLATION),
      'Makes a vault in the folder that this server was given, and overwrites no file. Once it is applied, add topics with `new`. For an Obsidian vault that has cards already, give `adopt`.',
    ),
    beforeVault: 'proposes',
  },
  proposer(
    'new',
    'Propose new topics',
    newNodes,
    'Creates one topic, or with `tree` a whole course with its settings and mission.',
  ),
  proposer(
    'set',
    'Propose properties or settings',
    set,
    "Changes a topic's properties, the settings (such as the voice) or the mission. Only a test moves a status.",
  ),
  proposer(
    'add',
    'Propose text, cards or questions',
    add,
    "Adds to a topic's section or cards, to a question bank or to a problem sheet. A card is `front::back`.",
  ),
  proposer(
    'edit',
    'Propose a change to a card',
    edit,
    'Rewords, deletes, suspends, resets, tags or moves one card, or with `where` all that match. Offer it when a card is wrong, unclear or keeps lapsing.',
  ),
  proposer(
    'move',
    'Propose a move',
    move,
    'Renames a topic or gives it another parent. Its links, prerequisites and history follow.',
  ),
  proposer(
    'delete',
    'Propose deleting a topic',
    deleteNode,
    "Deletes a topic's note and the topics below it, when the learner asks. To set one aside, use `pause`.",
  ),
];
