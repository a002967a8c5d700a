// The scenario that is being edited: its history, and its copy in the browser's storage.
import {sameName} from './editor_schema.js';

/** @typedef {import('./editor_schema.js').Thing} Thing */
/** @typedef {import('./editor_schema.js').Schema} Schema */
/** @typedef {'town'|'side'|'seat'|'unit'} Sort */

const PREFIX = 'etape-scenario-';
const HISTORY_CHARACTERS_MAX = 50e6;

/**
 * @param {string} id
 * @returns {string|null} A draft's text.
 */
export function storedDraft(id) {
    try {
        return localStorage.getItem(PREFIX + id);
    } catch {
        return null;
    }
}

/** @returns {string[]} Newest first. An id is the time at which its draft was begun. */
export function storedIds() {
    try {
        const keys = Object.keys(localStorage).filter(key => key.startsWith(PREFIX));
        return keys.map(key => key.slice(PREFIX.length)).sort().reverse();
    } catch {
        return [];
    }
}

/** @param {string} id */
export function forgetDraft(id) {
    localStorage.removeItem(PREFIX + id);
}

export class Draft {
    /**
     * @param {string} id
     * @param {Thing} scenario
     * @param {Schema} schema
     */
    constructor(id, scenario, schema) {
        this.id = id;
        this.scenario = scenario;
        this.schema = schema;
        this.text = JSON.stringify(scenario);
        /** @type {string[]} */
        this.past = [];
        /** @type {string[]} */
        this.future = [];
        /** @type {object|undefined} The field that made the last change, if one did. */
        this.typist = undefined;
        /** @type {Map<string, string>} The squares of places, as the server last read them. */
        this.places = new Map();
        /** @type {(typed: boolean) => void} */
        this.onChange = () => {};
        this.saved = this.save();
    }

    /** @returns {boolean} False if storage is full or forbidden. */
    save() {
        try {
            localStorage.setItem(PREFIX + this.id, this.text);
            return true;
        } catch {
            return false;
        }
    }

    /**
     * @param {() => void} edit Alters the scenario in place.
     * @param {object} [typist] A run of changes from one field is undone as one.
     */
    change(edit, typist) {
        edit();
        const text = JSON.stringify(this.scenario);
        if (text !== this.text) {
            if (!typist || typist !== this.typist) this.past.push(this.text);
            while (this.past.length * text.length > HISTORY_CHARACTERS_MAX) this.past.shift();
            this.future = [];
            this.typist = typist;
            this.text = text;
            this.saved = this.save();
        }
        this.onChange(typist !== undefined);
    }

    /**
     * @param {string[]} from
     * @param {string[]} to
     */
    travel(from, to) {
        const text = from.pop();
        if (!text) return;
        to.push(this.text);
        this.text = text;
        this.scenario = JSON.parse(text);
        this.typist = undefined;
        this.saved = this.save();
        this.onChange(false);
    }

    undo() {
        this.travel(this.past, this.future);
    }

    redo() {
        this.travel(this.future, this.past);
    }

    /** @param {StorageEvent} event Takes up another tab's change, as a step that can be undone. */
    follow(event) {
        if (event.key === PREFIX + this.id && event.newValue && event.newValue !== this.text)
            this.travel([event.newValue], this.past);
    }

    /**
     * @param {Sort} sort
     * @returns {Thing} What holds the list of them.
     */
    holderOf(sort) {
        return sort === 'town' ? this.scenario.map : this.scenario;
    }

    /**
     * @param {Sort} sort
     * @returns {Thing[]}
     */
    list(sort) {
        return this.holderOf(sort)[`${sort}s`] || [];
    }

    /**
     * @param {Sort} sort
     * @returns {Schema} Of one of them.
     */
    schemaOf(sort) {
        const holder = sort === 'town' ? this.schema.properties.map : this.schema;
        return holder.properties[`${sort}s`].items;
    }

    /**
     * @param {Sort} sort
     * @param {Thing[]} things
     */
    setList(sort, things) {
        this.holderOf(sort)[`${sort}s`] = things;
    }

    /**
     * @param {Sort} sort
     * @returns {string[]}
     */
    names(sort) {
        return this.list(sort)
            .map(thing => sort === 'town' ? thing.name : thing.id)
            .filter(Boolean);
    }

    /**
     * @param {Sort} sort
     * @param {string} stem
     * @returns {string} The stem with the lowest number that is free.
     */
    freeName(sort, stem) {
        const taken = new Set(this.names(sort));
        let number = 1;
        while (taken.has(stem + number)) number++;
        return stem + number;
    }

    /**
     * @param {unknown} place
     * @returns {string} Empty if it is nowhere that is known.
     */
    squareOf(place) {
        if (typeof place !== 'string') return '';
        if (/^[A-Z]{1,3}[1-9]\d*$/.test(place)) return place;
        const town = this.places.has(place) ?
            undefined :
            this.list('town').find(one => sameName(one.name, place));
        return this.places.get(town ? town.square : place) || (town ? String(town.square) : '');
    }
}
