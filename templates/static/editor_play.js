// The last panel: the balance check, and the campaign's creation.
import {centreOf} from './atlas.js';
import {element, find, shape} from './dom.js';
import {attempt, shortName, work} from './editor_server.js';


/** @typedef {import('./editor_workshop.js').Workshop} Workshop */

/**
 * @typedef {object} Sums
 * @property {Map<string, number>} totals
 * @property {Record<'wins'|'troubles'|'squares', Map<string, number>>} counts
 */

const WORST_SHOWN = 6;

/**
 * @param {Map<string, number>} counts
 * @param {Record<string, unknown>} more
 */
function addUp(counts, more) {
    for (const [key, count] of Object.entries(more))
        if (typeof count === 'number') counts.set(key, (counts.get(key) || 0) + count);
}

/**
 * @param {Map<string, number>} counts
 * @returns {[string, number][]}
 */
function worstOf(counts) {
    return [...counts].sort((one, other) => other[1] - one[1]).slice(0, WORST_SHOWN);
}

/**
 * @param {string} caption
 * @param {[string, number][]} counts
 * @param {number} games
 * @returns {HTMLElement}
 */
function shares(caption, counts, games) {
    const rows = counts.map(
        ([name, count]) => element(
            'tr', {}, element('th', {}, name),
            element('td', {className: 'share'}, element('meter', {value: count / games})),
            element('td', {className: 'figure'}, `${Math.round(100 * count / games)}%`)));
    return element('table', {}, element('caption', {}, caption), element('tbody', {}, ...rows));
}

export class Play {
    /** @param {Workshop} shop */
    constructor(shop) {
        this.shop = shop;
        this.starter = find(document, '#balance', HTMLButtonElement);
        this.progress = find(document, '#play progress', HTMLProgressElement);
        this.result = find(document, '#balance-result', HTMLElement);
        this.form = find(document, '#launch', HTMLFormElement);
        this.slug = find(this.form, '[name=slug]', HTMLInputElement);

        /** The text of the scenario that the result is for. */
        this.played = '';
        /** @type {Sums|undefined} Of the check that is running. */
        this.running = undefined;

        this.stop();
        this.result.replaceChildren();
        this.starter.onclick = () => this.running ? this.stop() : attempt(() => this.check());
        this.closing = new AbortController();
        document.addEventListener(
            'submit', event => event.target === this.form && this.launch(event),
            {capture: true, signal: this.closing.signal});
    }

    close() {
        this.stop();
        this.closing.abort();
    }

    stop() {
        this.running = undefined;
        this.starter.textContent = 'Check the balance';
        this.progress.hidden = true;
    }

    /** Each request plays a few games, so the server keeps nothing between them. */
    async check() {
        if (!this.shop.isSound()) return;
        const text = this.played = this.shop.draft.text;

        /** @type {Sums} */
        const sums = {
            totals: new Map(),
            counts: {wins: new Map(), troubles: new Map(), squares: new Map()},
        };
        this.running = sums;
        this.starter.textContent = 'Stop';
        Object.assign(this.progress, {hidden: false, value: 0});
        try {
            while (this.progress.value < this.progress.max) {
                const slice = await work('balance', text, {played: String(this.progress.value)});
                if (this.running !== sums) return;
                addUp(sums.totals, slice.sums);
                for (const [key, counts] of Object.entries(sums.counts))
                    addUp(counts, slice.sums[key]);
                Object.assign(this.progress, {max: slice.of, value: sums.totals.get('games')});
                this.show(sums, slice.sides, slice.turn);
            }
        } finally {
            if (this.running === sums) this.stop();
        }
    }

    /**
     * @param {Sums} sums
     * @param {{id: string, name: string}[]} sides
     * @param {string} turn What the rules call one.
     */
    show({totals, counts}, sides, turn) {
        const [games, days, draws] = ['games', 'days', 'draws'].map(key => totals.get(key) || 0);
        /** @type {[string, number][]} */
        const wins = sides.map(({id, name}) => [name, counts.wins.get(id) || 0]);
        const squares = worstOf(counts.squares);
        const worst = squares.map(([square]) => square).join(', ');
        this.result.replaceChildren(
            element(
                'p', {}, `${games} games, of ${(days / games).toFixed(1)} ${turn}s on average.`),
            shares('Wins', draws ? [...wins, ['Drawn', draws]] : wins, games));
        if (squares.length === 0)
            this.result.append(element('p', {}, 'No unit ran short of anything.'));
        else
            this.result.append(
                shares('Troubles, by share of games', worstOf(counts.troubles), games),
                element('p', {}, `The map shows where, in red. The worst squares are ${worst}.`));
        this.shop.board.troubles.replaceChildren(...[...counts.squares].map(([square, n]) => {
            const {x, y} = centreOf(square);
            const r = 3 + 16 * Math.sqrt(n / squares[0][1]);
            return shape('circle', {class: 'trouble', cx: x, cy: y, r});
        }));
        this.render();
    }

    /** @param {Event} event Puts the draft in the form, which forms.js then sends. */
    launch(event) {
        this.form.dataset.with = `{"scenario": ${this.shop.draft.text}}`;
        const linksShown = this.form.querySelector('.outcome li') !== null;
        const question = 'The links below will not be shown again. Create another campaign?';
        if (this.shop.isSound() && (!linksShown || confirm(question))) return;
        event.preventDefault();
        event.stopPropagation();
    }

    render() {
        const {draft, board, tab} = this.shop;
        const stale = this.played !== draft.text;
        find(document, '#play', HTMLElement).hidden = tab !== 'Play';
        this.slug.defaultValue = shortName(draft.scenario.title || '');
        this.result.classList.toggle('stale', stale);
        board.troubles.classList.toggle('stale', stale);
    }
}
