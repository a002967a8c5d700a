// The order desk: keeps the draft, has the server check it, and signs and sends it.
import {Composer} from './composer.js';
import {button, element, find} from './dom.js';
import {drawRoutes} from './routes.js';
import {armour, obstacle, sign} from './sign.js';

/** @typedef {import('./atlas.js').Atlas} Atlas */
/** @typedef {import('./types.js').Answer} Answer */
/** @typedef {import('./types.js').DeskData} DeskData */
/** @typedef {import('./types.js').Track} Track */

const HEADER_LINES = 5;
const TYPING_PAUSE_MS = 200;

/**
 * @param {unknown} failure
 * @returns {string}
 */
function explain(failure) {
    return failure instanceof Error && !(failure instanceof TypeError) ?
        failure.message :
        'The server did not answer. Your draft is kept: try again in a moment.';
}

class Desk {
    /**
     * @param {HTMLElement} root
     * @param {Atlas} atlas
     */
    constructor(root, atlas) {
        this.root = root;
        this.atlas = atlas;
        /** @type {DeskData} */
        this.data = JSON.parse(root.dataset.desk || '');
        this.revision = Number(root.dataset.revision);
        this.data.day = Number(root.dataset.day);
        this.ready = find(root, '#ready', HTMLInputElement);
        this.readyOnFile = this.ready.defaultChecked;
        this.name = `${this.data.campaign}/${this.data.seat}`;
        this.draftName = 'ahead' in root.dataset ? `${this.name}/${this.data.day}` : this.name;
        this.lines = find(root, '#lines', HTMLTextAreaElement);
        this.send = find(root, '.send', HTMLButtonElement);
        this.state = find(document, '.state', HTMLElement);
        /** The lines that the server has, or would act on. */
        this.onFile = this.lines.defaultValue;
        /** How many of them it refused. */
        this.refused = Number(this.state.dataset.refused);
        /** @type {Track[]} */
        this.tracks = [];
        this.timer = 0;
        /** @type {import('./types.js').Subject|undefined} The last that the map was moved to. */
        this.shown = undefined;

        this.restoreDraft();
        /** The text as this tab last saved or found it. Other tabs share the one draft. */
        this.drafted = this.lines.value;
        this.composer = new Composer(
            find(root, '.composer', HTMLElement), this.data, this.lines, () => this.changed());
        atlas.onTap = square => this.composer.tap(square, atlas.unitsAt(square));
        this.lines.oninput = () => {
            this.composer.forget();
            this.changed();
        };
        this.ready.onchange = () => this.showState();
        this.send.onclick = () => this.signAndSend();
        find(root, '.by-mail button', HTMLButtonElement).onclick = () => this.signForMail();
    }

    /** @returns {{day?: number, revision?: number, text?: string}} */
    storedDraft() {
        try {
            return JSON.parse(localStorage.getItem(this.draftName) || '{}');
        } catch {
            return {};
        }
    }

    /** A draft lasts until it is sent or its day has passed, whatever is sent from elsewhere. */
    restoreDraft() {
        const {day, revision, text} = this.storedDraft();
        if (day !== this.data.day || text === undefined) return;
        this.lines.value = text;
        if (revision === this.revision || !this.isEdited()) return;
        const offer = element(
            'span', {}, ' It came from another tab or device, and the sheet above is your draft. ',
            button('Drop the draft', () => {
                offer.remove();
                this.lines.value = this.onFile;
                this.composer.forget();
                this.changed();
            }));
        find(this.root, '.verdict', HTMLElement).append(offer);
    }

    saveDraft() {
        const draft = {day: this.data.day, revision: this.revision, text: this.lines.value};
        this.drafted = draft.text;
        try {
            if (this.isEdited())
                localStorage.setItem(this.draftName, JSON.stringify(draft));
            else
                localStorage.removeItem(this.draftName);
        } catch {
            this.lines.title = 'This browser will not keep a draft.';
        }
    }

    /** @returns {boolean} */
    isEdited() {
        return this.lines.value.trim() !== this.onFile.trim();
    }

    showState() {
        const sent = !find(this.root, '.receipt', HTMLElement).hidden && this.revision > 1;
        const edited = this.isEdited() || this.ready.checked !== this.readyOnFile;
        const outcome =
            this.refused ? `Orders sent, but ${this.refused} refused` : 'Your orders are in';
        if (sent) this.state.textContent = edited ? 'Changes not sent yet' : outcome;
        this.state.classList.toggle('in', sent && !edited && !this.refused);
    }

    changed() {
        const {subject} = this.composer;
        this.lines.style.height = 'auto';
        this.lines.style.height = `${this.lines.scrollHeight + 2}px`;
        if (this.lines.value !== this.drafted) this.saveDraft();
        this.showState();
        if (subject && subject !== this.shown) this.atlas.reveal(subject.square);
        this.shown = subject;
        drawRoutes(this.atlas.svg, this.data.subjects, this.tracks, subject);
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.check(), TYPING_PAUSE_MS);
    }

    /** @returns {string} */
    sheet() {
        const {campaign, seat, day} = this.data;
        return `CAMPAIGN ${campaign}\nSEAT ${seat}\nDAY ${day}\nREVISION ${this.revision}\n\n${
            this.lines.value.trimEnd()}\n${this.ready.checked ? 'READY\n' : ''}END\n`;
    }

    /**
     * @param {string} path
     * @param {string} body
     * @returns {Promise<Answer>}
     */
    async post(path, body) {
        const answer =
            await fetch(`/api/v1/campaigns/${this.data.campaign}/${path}`, {method: 'POST', body});
        if (!/json/.test(answer.headers.get('Content-Type') || ''))
            throw new TypeError(answer.statusText);
        const content = await answer.json();
        if (answer.status === 409) {
            // The desk numbers the revisions itself, so the advice to do so would mislead.
            const detail = content.detail.replace(/To replace it, .*/, 'Your draft is kept.');
            throw new Error(`${detail} Reload the page to catch up.`);
        }
        if (!answer.ok) throw new Error(content.detail);
        return content;
    }

    async check() {
        const sheet = this.sheet();
        const result = await this.post('orders/check', sheet).catch(explain);
        if (sheet === this.sheet()) this.showFindings(result);
    }

    /** @param {Answer|string} result */
    showFindings(result) {
        const findings = find(this.root, '.findings', HTMLElement);
        if (typeof result === 'string') {
            findings.replaceChildren(element('p', {className: 'fault'}, result));
            return;
        }
        const notes = [
            ...result.errors.map(
                ({line, message}) => element(
                    'p', {className: 'fault'},
                    `Line ${line}: ${message}`.replace(
                        /\b(line) (\d+)/gi,
                        (_, word, number) => `${word} ${number - HEADER_LINES}`))),
            ...(result.warnings || []).map(({text}) => element('p', {}, text)),
        ];
        const allIsWell = 'ahead' in this.root.dataset ? 'These orders would read well today.' :
                                                         'The staff foresee no trouble.';
        findings.replaceChildren(
            ...(notes.length ? notes : [element('p', {className: 'well'}, allIsWell)]));
        this.tracks = result.forecast || this.tracks;
        drawRoutes(this.atlas.svg, this.data.subjects, this.tracks, this.composer.subject);
    }

    /**
     * @param {string} text
     * @param {string} receipt Empty for a refusal.
     */
    showVerdict(text, receipt) {
        const verdict = find(this.root, '.verdict', HTMLElement);
        find(this.root, '.receipt', HTMLElement).hidden = false;
        find(this.root, '.receipt details', HTMLElement).hidden = !receipt;
        find(this.root, '.receipt pre', HTMLElement).textContent = receipt;
        verdict.textContent = text;
        verdict.classList.toggle('refused', !receipt);
        verdict.scrollIntoView({block: 'nearest'});
    }

    /** @param {Answer} answer */
    showReceipt(answer) {
        const refused = answer.errors.length;
        this.showVerdict(
            `Revision ${answer.revision} is on file${
                refused ? `, less ${refused} that could not be read` : ''}. `,
            answer.receipt || '');
        if (answer.resolved) {
            this.send.hidden = true;
            find(this.root, '.verdict', HTMLElement)
                .append(element(
                    'a', {href: `/c/${this.data.campaign}/play`, className: 'onward'},
                    `Day ${this.data.day} is over: read the report.`));
        }
    }

    /** @returns {Promise<string>} The sheet, signed with a key that the seat now holds. */
    async signed() {
        const {publicKey, signed} = await sign(this.name, this.sheet());
        const device = /Mobi/.test(navigator.userAgent) ? 'A phone' : 'A computer';
        await this.post(
            `seats/${encodeURIComponent(this.data.seat)}/keys`, `${publicKey} ${device}`);
        return signed;
    }

    async signForMail() {
        const output = find(this.root, '.by-mail pre', HTMLElement);
        output.textContent = await this.signed().then(armour, explain);
        output.scrollIntoView({block: 'nearest'});
    }

    async signAndSend() {
        const lines = this.lines.value;
        const ready = this.ready.checked;
        this.send.disabled = true;
        clearTimeout(this.timer);
        try {
            const answer = await this.post('orders', await this.signed());
            this.revision = answer.revision + 1;
            this.onFile = lines;
            this.readyOnFile = ready;
            this.refused = answer.errors.length;
            if (this.storedDraft().text === this.drafted) this.saveDraft();
            this.showFindings(answer);
            this.showReceipt(answer);
            this.showState();
        } catch (failure) {
            if (this.isEdited()) this.saveDraft();
            this.showVerdict(`Not sent. ${explain(failure)}`, '');
        }
        this.send.disabled = false;
    }
}

/**
 * @param {HTMLElement} root
 * @param {Atlas} atlas
 */
export async function openDesk(root, atlas) {
    const desk = new Desk(root, atlas);
    const first = desk.data.subjects.find(subject => subject.commanded);
    if (first) atlas.reveal(first.square);
    desk.changed();
    const why = await obstacle();
    desk.send.hidden = find(root, '.by-mail', HTMLElement).hidden = why !== '';
    find(root, 'div.cannot-sign', HTMLElement).hidden = why === '';
    find(root, '.why', HTMLElement).textContent = why;
}
