// The shapes of what the server tells the scripts. This file holds only types.

/**
 * @typedef {object} Param
 * @property {'places'|'place'|'town'|'number'|'flag'|'choice'} type
 * @property {string} keyword
 * @property {boolean} optional
 * @property {string[]} choices
 */

/**
 * @typedef {object} Verb
 * @property {string} name
 * @property {string} help
 * @property {boolean} errand It goes on a line of its own, beside the day's order.
 * @property {boolean} marches
 * @property {boolean} aggressive
 * @property {Param[]} params
 */

/**
 * A unit or a depot that the seat can order.
 * @typedef {object} Subject
 * @property {string} id
 * @property {string} name
 * @property {string} kind
 * @property {string} square
 * @property {boolean} commanded
 * @property {string[]} [barred] Verbs of its kind that it cannot be given.
 */

/**
 * @typedef {object} DeskData
 * @property {string} campaign
 * @property {string} seat
 * @property {number} day
 * @property {Subject[]} subjects
 * @property {Record<string, Verb[]>} verbs By the subject's kind.
 * @property {Record<string, string>} towns Names, by square.
 * @property {string[]} hostile Squares with an enemy on them.
 */

/**
 * @typedef {object} Track
 * @property {string} unit
 * @property {number} from_day
 * @property {number|null} trouble_on
 * @property {string|null} trouble What befalls it then, such as "out of fuel".
 * @property {string[]} squares Where it ends each day.
 * @property {string[]} route Every square that it enters.
 */

/**
 * The answer to a sheet, or to a check of one.
 * @typedef {object} Answer
 * @property {number} revision
 * @property {{line: number, message: string}[]} errors
 * @property {{text: string}[]} [warnings]
 * @property {Track[]} [forecast]
 * @property {string} [receipt]
 * @property {boolean} [resolved] The sheet was the last awaited, and the day is over.
 */

export {};
