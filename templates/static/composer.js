// Writes order lines from taps and choices, by the grammar that the server gives for each verb.
import {button, element, find, refill} from './dom.js';
import {isErrand, ordersOf, withOrders} from './lines.js';

/** @typedef {import('./types.js').DeskData} DeskData */
/** @typedef {import('./types.js').Param} Param */
/** @typedef {import('./types.js').Subject} Subject */
/** @typedef {import('./types.js').Verb} Verb */

/**
 * The order that is being put together.
 * @typedef {object} Step
 * @property {Verb} verb
 * @property {string[]} values One for each of the verb's params.
 * @property {string[]} before The subject's lines when it was begun.
 * @property {boolean} follows It comes after the day's order, with THEN.
 * @property {boolean} guessed Its verb was guessed from a tap.
 */

const BUTTONS_MAX = 9;

/**
 * @param {string} word
 * @returns {string}
 */
function capitalise(word) {
    return word.charAt(0) + word.slice(1).toLowerCase();
}

/**
 * @param {Param} param
 * @returns {boolean}
 */
function isOnMap(param) {
    return ['places', 'place', 'town'].includes(param.type);
}

/**
 * @param {Param} param
 * @returns {boolean} Whether it is a depot to draw on, as in RESUPPLY FROM.
 */
function isSource(param) {
    return param.type === 'town' && param.optional;
}

/**
 * @param {Step} step
 * @returns {boolean}
 */
function isWhole(step) {
    return step.verb.params.every((param, i) => param.optional || step.values[i]);
}

/**
 * @param {string} name An ally's unit.
 * @returns {string} Whose it is, by the page's order of battle.
 */
function whose(name) {
    const row = [...document.querySelectorAll('.roll tbody th')].find(
        heading => !!heading.firstChild && heading.firstChild.textContent === `${name} `);
    const table = row && row.closest('table');
    return table && table.caption ? `an ally's (${table.caption.textContent})` : 'an ally\'s';
}

export class Composer {
    /**
     * @param {HTMLElement} panel
     * @param {DeskData} data
     * @param {HTMLTextAreaElement} sheet
     * @param {() => void} onChange Called when the sheet or the chosen subject has changed.
     */
    constructor(panel, data, sheet, onChange) {
        this.panel = panel;
        this.data = data;
        this.sheet = sheet;
        this.onChange = onChange;
        /** @type {Subject|undefined} */
        this.subject = undefined;
        /** @type {Step|undefined} */
        this.step = undefined;
        /** @type {''|'stop'|'then'} What the next tap or verb adds, instead of replacing. */
        this.adding = '';
        /** @type {{square: string, name: string}|undefined} An ally's unit, just tapped. */
        this.ally = undefined;
        panel.append(element(
            'datalist', {id: 'towns'}, ...Object.values(data.towns).map(name => new Option(name))));
        panel.hidden = false;
        this.draw();
    }

    /** @returns {Verb[]} */
    verbs() {
        if (!this.subject) return [];
        const {kind, barred = []} = this.subject;
        return this.data.verbs[kind].filter(verb => !barred.includes(verb.name));
    }

    /** @param {Subject|undefined} subject */
    select(subject) {
        this.subject = subject;
        this.forget();
        this.onChange();
    }

    /** Leaves the order in hand as it stands, as when the player types in the sheet. */
    forget() {
        this.step = undefined;
        this.ally = undefined;
        this.adding = '';
        this.draw();
    }

    /**
     * @param {Verb} verb
     * @param {boolean} guessed
     * @returns {Step}
     */
    begin(verb, guessed) {
        const old = this.step;
        const follows = this.adding === 'then';
        // Another way to march keeps the places. Any choice replaces an order that is not yet
        // whole, or that is for a later day.
        const redo =
            old && !follows && ((old.verb.marches && verb.marches) || !isWhole(old) || old.follows);
        /** @type {string[]} */
        const values =
            verb.params.map(param => param.type === 'number' && !param.optional ? '1' : '');
        if (old && redo && old.verb.marches && verb.marches)
            values.splice(0, old.values.length, ...old.values);
        const before = this.subject ? ordersOf(this.sheet.value, this.subject) : [];
        this.adding = '';
        this.ally = undefined;
        this.step = old && redo ? {...old, verb, values, guessed} :
                                  {verb, values, before, follows, guessed};
        return this.step;
    }

    /** @returns {boolean} Whether the order in hand still needs a place. */
    awaitsPlace() {
        const {step} = this;
        return this.adding !== '' ||
            (!!step &&
             step.verb.params.some(
                 (param, i) => isOnMap(param) && !param.optional && !step.values[i]));
    }

    /**
     * @param {string} square
     * @param {string[]} units The names of the side's large counters on it.
     */
    tap(square, units) {
        const here = this.data.subjects.filter(subject => subject.square === square);
        const again = !!this.subject && here.includes(this.subject);
        const mine =
            here.length > 0 && (!this.subject || again || here.some(subject => subject.commanded));
        if (!this.awaitsPlace() && mine) {
            this.select(
                here[(here.findIndex(subject => subject === this.subject) + 1) % here.length]);
            return;
        }
        // A tap on an ally may have been meant to choose it, so it takes a second to march there.
        const told = !!this.ally && this.ally.square === square;
        const asks = units.length > 0 && !told && !this.awaitsPlace() && !this.drawsFrom(square);
        this.ally = asks ? {square, name: units[0]} : undefined;
        const stop = this.adding === 'stop';
        const step = asks ? undefined : this.stepFor(square);
        if (!step) {
            this.draw();
            return;
        }
        const index = step.verb.params.findIndex(isOnMap);
        const place = this.data.towns[square] || square;
        step.values[index] = stop ? `${step.values[index]}, ${place}` : place;
        this.adding = '';
        this.write();
        this.draw();
    }

    /**
     * @param {string} square
     * @returns {boolean} Whether the order in hand may name a source, and a depot of ours is there.
     */
    drawsFrom(square) {
        return !!this.step && this.step.verb.params.some(isSource) &&
            this.data.subjects.some(
                subject => subject.kind === 'depot' && subject.square === square);
    }

    /**
     * @param {string} square
     * @returns {Step|undefined} The order in hand if it takes a place, or else the likeliest new
     *     one.
     */
    stepFor(square) {
        const {step} = this;
        const takesPlace = !!step && this.adding !== 'then' &&
            (step.verb.params.some(param => isOnMap(param) && !isSource(param)) ||
             this.drawsFrom(square));
        const hostile = this.data.hostile.includes(square);
        if (step && takesPlace && (!step.guessed || (this.adding === 'stop' && !hostile)))
            return step;
        const verbs = this.verbs().filter(
            verb => verb.params.some(param => isOnMap(param) && !param.optional));
        const verb = (hostile && verbs.find(choice => choice.aggressive)) || verbs[0];
        if (step && takesPlace && step.verb === verb) return step;
        return verb && this.begin(verb, true);
    }

    /** Puts the order in hand into the sheet, once it has all that it needs. */
    write() {
        const {step, subject} = this;
        if (!step || !subject || !isWhole(step)) return;
        const given = step.verb.params.flatMap(
            (param, i) =>
                step.values[i] ? [param.keyword, param.type === 'flag' ? '' : step.values[i]] : []);
        const order = [step.verb.name, ...given].filter(word => word).join(' ');
        let errands = step.before.filter(line => isErrand(line, this.verbs()));
        let plan = step.before.filter(line => !errands.includes(line));
        // A depot either sends or holds, where a unit runs errands beside its order.
        const exclusive = subject.kind === 'depot';
        if (step.follows) {
            const reset = this.verbs().slice(-1)[0].name;
            const [first = errands.pop(), ...rest] =
                plan.filter(line => line.toUpperCase() !== reset);
            plan = [first ? `${first} THEN ${order}` : order, ...rest];
        } else if (step.verb.errand) {
            errands = [...errands.filter(line => line !== order), order];
            if (exclusive) plan = plan.filter(line => / THEN /i.test(line));
        } else {
            plan = [order];
            if (exclusive) errands = [];
        }
        this.sheet.value = withOrders(this.sheet.value, subject, [...errands, ...plan]);
        this.onChange();
    }

    /** Gives the subject the last of its verbs, which hands it back to the defaults. */
    clear() {
        const reset = this.verbs().slice(-1).map(verb => verb.name);
        if (this.subject) this.sheet.value = withOrders(this.sheet.value, this.subject, reset);
        this.select(this.subject);
    }

    /** @returns {HTMLElement[]} */
    subjectControls() {
        const {subjects} = this.data;
        const chief = subjects.filter(subject => subject.commanded).slice(0, BUTTONS_MAX);
        const rest = subjects.filter(subject => !chief.includes(subject));
        /** @type {HTMLSelectElement} */
        const others = element(
            'select', {onchange: () => this.select(rest[others.selectedIndex - 1])},
            new Option('Others…'),
            ...rest.map(
                subject => new Option(
                    `${subject.name}, ${subject.kind} at ${subject.square}`, subject.id, false,
                    subject === this.subject)));
        others.setAttribute('aria-label', 'Other units and depots');
        return [
            ...chief.map(
                subject =>
                    button(subject.id, () => this.select(subject), subject === this.subject)),
            ...(rest.length ? [others] : [])
        ];
    }

    /**
     * @param {Step} step
     * @param {Param} param
     * @param {number} index
     * @returns {HTMLElement}
     */
    choiceControl(step, param, index) {
        const select = element(
            'select', {}, new Option(param.optional ? 'any' : '', ''),
            ...param.choices.map(
                choice => new Option(choice, choice, false, choice === step.values[index])));
        select.onchange = () => {
            step.values[index] = select.value;
            this.write();
        };
        return element('label', {}, capitalise(param.keyword) || 'Which', select);
    }

    /**
     * @param {Step} step
     * @param {Param} param
     * @param {number} index
     * @returns {HTMLElement}
     */
    argumentControl(step, param, index) {
        if (param.type === 'choice') return this.choiceControl(step, param, index);
        const types =
            {flag: 'checkbox', number: 'number', places: 'text', place: 'text', town: 'text'};
        const input = element('input', {
            type: types[param.type],
            value: step.values[index],
            checked: !!step.values[index],
            min: '1'
        });
        if (isOnMap(param)) input.setAttribute('list', 'towns');
        input.placeholder = param.optional ? 'any' : 'tap the map, or type';
        input.oninput = () => {
            step.values[index] =
                param.type === 'flag' ? (input.checked ? 'on' : '') : input.value.trim();
            this.write();
        };
        const label = capitalise(param.keyword) || (param.type === 'number' ? 'How many' : 'Where');
        return element('label', {}, ...(param.type === 'flag' ? [input, label] : [label, input]));
    }

    /** @returns {HTMLElement[]} */
    argumentControls() {
        const {step, subject} = this;
        if (!subject) return [];
        /** @type {(label: string, what: 'stop'|'then') => HTMLElement} */
        const adder = (label, what) => button(label, () => {
            this.adding = this.adding === what ? '' : what;
            this.ally = undefined;
            this.draw();
        }, this.adding === what);
        const controls =
            step ? step.verb.params.map((param, i) => this.argumentControl(step, param, i)) : [];
        if (step && step.values[0] && step.verb.params[0].type === 'places')
            controls.push(adder('Add a stop', 'stop'));
        if (step ||
            ordersOf(this.sheet.value, subject)
                .some(order => order.toUpperCase() !== this.verbs().slice(-1)[0].name))
            controls.push(adder('Then…', 'then'), button('Start again', () => this.clear()));
        return controls;
    }

    /** @returns {string} */
    prompt() {
        const {step, subject} = this;
        if (this.ally)
            return `${this.ally.name} is ${whose(this.ally.name)}, and not yours to order.${
                subject && subject.commanded ? ` Tap it again to send ${subject.name} there.` :
                                               ''}`;
        if (!subject) return 'Tap one of your units on the map, or choose it here.';
        if (this.adding)
            return this.adding === 'stop' ? 'Tap the next stop.' :
                                            'And after that? Tap a place, or choose an order.';
        if (step)
            return `${subject.name}${step.follows ? ', after that' : ''}: ${
                step.verb.help.toLowerCase()}.${this.awaitsPlace() ? ' Tap the place.' : ''}`;
        return `${subject.name} is at ${
            this.data.towns[subject.square] || subject.square}. Tap a place, or choose an order.`;
    }

    draw() {
        const verbs = this.verbs().map(
            verb => Object.assign(button(capitalise(verb.name), () => {
                                      this.begin(verb, false);
                                      this.write();
                                      this.draw();
                                  }, !!this.step && this.step.verb === verb), {title: verb.help}));
        refill(find(this.panel, '.subjects', HTMLElement), this.subjectControls());
        refill(find(this.panel, '.verbs', HTMLElement), verbs);
        refill(find(this.panel, '.arguments', HTMLElement), this.argumentControls());
        find(this.panel, '.prompt', HTMLElement).textContent = this.prompt();
    }
}
