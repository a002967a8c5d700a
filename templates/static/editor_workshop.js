// One draft being edited: keeps the map, the panels and the server's check in step with it.
import {button, element, find, refill} from './dom.js';
import {outline} from './editor_board.js';
import {panels} from './editor_panels.js';
import {Play} from './editor_play.js';
import {sameName, wordsOf} from './editor_schema.js';
import {reasonFor, tell, work} from './editor_server.js';
import {Palette} from './editor_tools.js';

/** @typedef {import('./editor_draft.js').Draft} Draft */
/** @typedef {import('./editor_pieces.js').Piece} Piece */
/** @typedef {import('./editor_schema.js').Thing} Thing */
/** @typedef {{path: import('./editor_schema.js').Path, message: string}} Finding */

const TYPING_PAUSE_MILLISECONDS = 250;
const FINDINGS_MAX = 100;

/** @type {Record<string, string>} The panel for each top-level field that is not on the first. */
const TABS = {
    map: 'Map',
    sides: 'Sides',
    seats: 'Sides',
    units: 'Units',
    settings: 'Rules'
};

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
function counted(count, noun) {
    if (count > FINDINGS_MAX) return `${FINDINGS_MAX} or more ${noun}s`;
    return `${count || 'no'} ${noun}${count === 1 ? '' : 's'}`;
}

/**
 * @param {Finding} finding
 * @returns {Piece|undefined} What it is about.
 */
function subjectOf({path}) {
    const [list, index] = path[0] === 'map' ? path.slice(1) : path;
    /** @type {Piece['sort'][]} */
    const sorts = ['town', 'side', 'seat', 'unit'];
    const sort = sorts.find(one => `${one}s` === list);
    return sort && typeof index === 'number' ? {sort, index} : undefined;
}

export class Workshop {
    /**
     * @param {Draft} draft
     * @param {import('./editor_board.js').Board} board
     */
    constructor(draft, board) {
        this.draft = draft;
        this.board = board;
        this.panel = find(document, '#panel', HTMLElement);
        this.verdict = find(document, '#verdict', HTMLElement);
        this.findings = find(document, '.check .findings', HTMLElement);
        this.tab = 'Title';
        /** @type {Piece|undefined} */
        this.selected = undefined;
        /** Brings up to date what the panel shows of a field, without rebuilding the panel. */
        this.onTyping = () => {};
        /** The text that the server has last checked, and how many faults it has. */
        this.checked = '';
        this.faults = 0;
        this.checking = false;
        this.timer = 0;
        this.closed = false;

        board.clear();
        this.findings.replaceChildren();
        this.palette = new Palette(this);
        this.play = new Play(this);
        draft.onChange = typed => this.follow(typed);
        this.follow(false);
    }

    close() {
        this.closed = true;
        this.play.close();
    }

    /** @param {boolean} typed The change came from a field, which must keep its cursor. */
    follow(typed) {
        if (typed) {
            this.onTyping();
            this.palette.render();
            this.renderState();
        } else {
            this.render();
        }
        this.verdict.ariaBusy = 'true';
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.check(), typed ? TYPING_PAUSE_MILLISECONDS : 0);
    }

    /** @param {Piece|undefined} piece */
    select(piece) {
        this.selected = piece;
        if (piece) this.tab = `${wordsOf(piece.sort)}s`;
    }

    /**
     * @param {Piece} piece
     * @returns {boolean}
     */
    isSelected({sort, index}) {
        return this.selected !== undefined && this.selected.sort === sort &&
            this.selected.index === index;
    }

    /** @returns {Thing|undefined} */
    selectedThing() {
        return this.selected && this.draft.list(this.selected.sort)[this.selected.index];
    }

    /**
     * @param {Piece|undefined} piece
     * @returns {string} Empty if it is on none.
     */
    squareOf(piece) {
        const thing = piece && this.draft.list(piece.sort)[piece.index];
        return thing ? this.draft.squareOf(thing.square) : '';
    }

    /** @param {Piece} piece Is selected, and brought into view. A seat is shown with its side. */
    goTo(piece) {
        const seat = piece.sort === 'seat' && this.draft.list('seat')[piece.index];
        const index = seat ? this.draft.names('side').findIndex(id => sameName(id, seat.side)) : 0;
        this.select(seat ? {sort: 'side', index} : piece);
        this.render();
        if (this.squareOf(piece)) this.board.reveal(this.squareOf(piece));
        find(document, '.tabs', HTMLElement).scrollIntoView({block: 'nearest'});
    }

    /** Lets a name be typed at once, unless that would put a phone's keyboard over the map. */
    offerName() {
        const name = this.panel.querySelector('[name=name]');
        if (!(name instanceof HTMLInputElement) || matchMedia('(pointer: coarse)').matches) return;
        name.focus({preventScroll: true});
        name.select();
    }

    /** @param {string} tab */
    open(tab) {
        this.tab = tab;
        this.render();
    }

    render() {
        /** @type {() => Element[]} */
        const controls = () => [...this.panel.querySelectorAll('input, select, textarea, button')];
        const focused = controls().findIndex(control => control === document.activeElement);
        this.onTyping = () => {};
        this.panel.replaceChildren(...panels[this.tab](this));
        const successor = controls()[focused];
        if (successor instanceof HTMLElement) successor.focus({preventScroll: true});
        refill(
            find(document, '.tabs', HTMLElement),
            Object.keys(panels).map(tab => button(tab, () => this.open(tab), tab === this.tab)));
        this.palette.render();
        this.renderState();
    }

    renderState() {
        const {draft} = this;
        const saved = find(document, '#saved', HTMLElement);
        saved.textContent = draft.saved ? 'Saved in this browser.' :
                                          'This browser cannot keep the draft. Download it.';
        saved.classList.toggle('unsaved', !draft.saved);
        find(document, '#undo', HTMLButtonElement).disabled = draft.past.length === 0;
        find(document, '#redo', HTMLButtonElement).disabled = draft.future.length === 0;
        const square = this.palette.anchor || this.squareOf(this.selected);
        this.board.selection.replaceChildren(...square ? [outline(square, 'selection')] : []);
        this.play.render();
    }

    /** @returns {boolean} False, with a word to the GM, if the draft is known to have faults. */
    isSound() {
        const sound = this.checked !== this.draft.text || this.faults === 0;
        if (!sound) tell('Mend the faults that are listed under the map first.', true);
        return sound;
    }

    /** One request at a time. If the draft has changed meanwhile, another follows. */
    async check() {
        if (this.checking || this.closed) return;
        this.checking = true;
        try {
            while (this.checked !== this.draft.text) {
                const {text} = this.draft;
                const answer = await work('preview', text);
                if (this.closed) return;
                this.checked = text;
                this.faults = answer.faults.length;
                this.draft.places = new Map(Object.entries(answer.places || {}));
                if (answer.map) this.board.draw(answer.map);
                this.showFindings(answer.faults, answer.warnings);
                this.renderState();
            }
            this.board.wet.replaceChildren();
        } catch (failure) {
            this.checked = '';
            this.verdict.textContent = 'Not checked';
            this.findings.replaceChildren(
                element('p', {className: 'fault'}, reasonFor(failure)),
                button('Try again', () => this.check()));
        } finally {
            this.checking = false;
            this.verdict.ariaBusy = 'false';
        }
    }

    /**
     * @param {Finding} finding
     * @returns {HTMLElement} Names its place, and leads there.
     */
    linkTo(finding) {
        const {path} = finding;
        const piece = subjectOf(finding);
        const thing = piece && this.draft.list(piece.sort)[piece.index];
        const words = path.map(step => typeof step === 'number' ? step + 1 : step);
        if (piece && thing)
            words.splice(
                0, path.indexOf(piece.index) + 1,
                `${piece.sort} ${thing.id || thing.name || piece.index + 1}`);
        const link = button(wordsOf(words.join(' › ') || 'scenario'), () => {
            if (piece)
                this.goTo(piece);
            else
                this.open(TABS[path[0]] || 'Title');
            const field = this.panel.querySelector(`[name="${path[path.length - 1]}"]`);
            if (field instanceof HTMLElement) field.focus();
        });
        link.className = 'jump';
        return link;
    }

    /**
     * @param {Finding[]} faults
     * @param {Finding[]} warnings
     */
    showFindings(faults, warnings) {
        const all = [...faults, ...warnings];
        /** @type {(index: number) => string} */
        const look = index => index < faults.length ? 'fault' : 'warning';
        this.verdict.textContent = faults.length > 0 ?
            `${counted(faults.length, 'fault')} to mend` :
            `No faults, and ${counted(warnings.length, 'warning')}`;
        this.findings.replaceChildren(...all.map(
            (finding, i) =>
                element('p', {className: look(i)}, this.linkTo(finding), `: ${finding.message}`)));
        this.board.flags.replaceChildren(...all.flatMap((finding, i) => {
            const square = this.squareOf(subjectOf(finding));
            return square ? [outline(square, `flag ${look(i)}`)] : [];
        }));
    }
}
