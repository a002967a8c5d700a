// The map on the page: panning, zooming, and telling which square was tapped.
import {find} from './dom.js';

export const CELL = 40;
const BORDER = 20;
const LETTERS = 26;
const FEWEST_COLUMNS = 4;
const TAP_SLOP_PIXELS = 8;
const FINGER_PIXELS = 36;
const NARROW_PIXELS = 930;

/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {width: number, height: number}} Box */

/**
 * @param {string} square
 * @returns {Point} Its centre.
 */
export function centreOf(square) {
    const letters = square.replace(/\d/g, '');
    const column =
        [...letters].reduce((sum, letter) => sum * LETTERS + parseInt(letter, 36) - 9, 0);
    return {x: (column - 0.5) * CELL, y: (Number(square.slice(letters.length)) - 0.5) * CELL};
}

/**
 * @param {Point} point
 * @returns {string}
 */
export function squareAt(point) {
    let letters = '';
    for (let rest = Math.floor(point.x / CELL) + 1; rest > 0;
         rest = Math.floor((rest - 1) / LETTERS))
        letters = ((rest - 1) % LETTERS + 10).toString(36).toUpperCase() + letters;
    return letters + (Math.floor(point.y / CELL) + 1);
}

export class Atlas {
    /** @param {Element} figure */
    constructor(figure) {
        this.svg = find(figure, 'svg.map', SVGSVGElement);
        this.readout = find(figure, '.readout', HTMLOutputElement);
        const {x, y, width, height} = this.svg.viewBox.baseVal;
        /** @type {Box} */
        this.whole = {x, y, width, height};
        this.box = this.whole;
        /** @type {(square: string) => void} */
        this.onTap = () => {};
        /** @type {Map<number, Point>} The fingers that are down, in pixels. */
        this.fingers = new Map();
        this.travel = 0;
        /** The square where a finger was lifted, until its click comes. */
        this.tapped = '';

        find(figure, '.tools', HTMLElement).hidden = false;
        find(figure, '.legend', HTMLDetailsElement).open = innerWidth > NARROW_PIXELS;
        figure.querySelectorAll('button').forEach(control => {
            control.onclick = () => this.zoom(Number(control.dataset.zoom), this.middle());
        });
        this.svg.tabIndex = 0;
        this.svg.onpointerdown = event => this.press(event);
        this.svg.onpointermove = event => this.move(event);
        this.svg.onpointerup = event => this.release(event);
        this.svg.onclick = () => this.click();
        this.svg.onpointercancel = event => this.fingers.delete(event.pointerId);
        this.svg.onkeydown = event => this.key(event);
        this.svg.addEventListener('wheel', event => this.wheel(event), {passive: false});
        // Chrome would count a drag as a fling, and give no click for the tap that follows it.
        this.svg.addEventListener('touchmove', event => {
            if (event.cancelable && this.svg.classList.contains('zoomed')) event.preventDefault();
        }, {passive: false});
        addEventListener('beforeprint', () => this.show(this.whole));
    }

    /** @returns {Point} */
    middle() {
        return {x: this.box.x + this.box.width / 2, y: this.box.y + this.box.height / 2};
    }

    /** @returns {number} Pixels to a unit of the map. */
    scale() {
        return (this.svg.getScreenCTM() || new DOMMatrix()).a;
    }

    /** @param {Box} box Is kept within the map. */
    show(box) {
        const {whole} = this;
        const width = Math.min(box.width, whole.width);
        const height = Math.min(box.height, whole.height);
        const x = Math.min(Math.max(box.x, whole.x), whole.x + whole.width - width);
        const y = Math.min(Math.max(box.y, whole.y), whole.y + whole.height - height);
        this.box = {x, y, width, height};
        this.svg.setAttribute('viewBox', `${x} ${y} ${width} ${height}`);
        this.svg.classList.toggle('zoomed', width < whole.width || height < whole.height);
    }

    /**
     * @param {number} factor Above 1 shows more.
     * @param {Point} about Stays where it is on the screen.
     */
    zoom(factor, about) {
        const {x, y, width} = this.box;
        const by = Math.max(factor, FEWEST_COLUMNS * CELL / width);
        const height =
            Math.max(this.box.height, width * this.svg.clientHeight / this.svg.clientWidth);
        if (by < 1 || factor > 1)
            this.show({
                x: about.x - (about.x - x) * by,
                y: about.y - (about.y - y) * by,
                width: width * by,
                height: height * by,
            });
    }

    /**
     * Brings a square into view, zoomed in far enough for a finger.
     * @param {string} square
     */
    reveal(square) {
        const at = centreOf(square);
        const {box} = this;
        const tooSmall = this.scale() * CELL < FINGER_PIXELS - 1;
        const inView =
            at.x > box.x && at.x < box.x + box.width && at.y > box.y && at.y < box.y + box.height;
        if (!tooSmall && inView) return;
        const width = tooSmall ? this.svg.clientWidth * CELL / FINGER_PIXELS : box.width;
        const height =
            tooSmall ? Math.min(width, innerHeight / 2 * CELL / FINGER_PIXELS) : box.height;
        this.show({x: at.x - width / 2, y: at.y - height / 2, width, height});
    }

    /**
     * @param {MouseEvent} event
     * @returns {Point}
     */
    pointOf(event) {
        const toMap = (this.svg.getScreenCTM() || new DOMMatrix()).inverse();
        return new DOMPoint(event.clientX, event.clientY).matrixTransform(toMap);
    }

    /**
     * @param {MouseEvent} event
     * @returns {string} Empty for the border.
     */
    squareOf(event) {
        const {x, y} = this.pointOf(event);
        const inside = x >= 0 && y >= 0 && x < this.whole.width - 2 * BORDER &&
            y < this.whole.height - 2 * BORDER;
        return inside ? squareAt({x, y}) : '';
    }

    /** @param {PointerEvent} event */
    press(event) {
        this.travel = this.fingers.size > 0 || event.button !== 0 ? Infinity : 0;
        this.fingers.set(event.pointerId, {x: event.clientX, y: event.clientY});
        this.svg.setPointerCapture(event.pointerId);
    }

    /** @param {PointerEvent} event */
    move(event) {
        const was = this.fingers.get(event.pointerId);
        this.readout.value = this.squareOf(event);
        if (!was) return;
        const now = {x: event.clientX, y: event.clientY};
        const other = [...this.fingers.values()].find(finger => finger !== was);
        this.fingers.set(event.pointerId, now);
        this.travel += Math.hypot(now.x - was.x, now.y - was.y);
        if (other)
            this.zoom(
                Math.hypot(was.x - other.x, was.y - other.y) /
                    (Math.hypot(now.x - other.x, now.y - other.y) || 1),
                this.middle());
        else
            this.pan((was.x - now.x) / this.scale(), (was.y - now.y) / this.scale());
    }

    /** @param {PointerEvent} event */
    release(event) {
        const still = this.fingers.delete(event.pointerId) && this.travel < TAP_SLOP_PIXELS;
        this.tapped = still ? this.squareOf(event) : '';
    }

    /** A tap acts on its click. Any sooner, the page could shift and put a button under it. */
    click() {
        const square = this.tapped;
        this.tapped = '';
        if (!square) return;
        this.svg.focus({preventScroll: true});
        this.readout.value = square;
        this.onTap(square);
    }

    /**
     * @param {string} square
     * @returns {string[]} The names of the side's large counters there.
     */
    unitsAt(square) {
        const suffix = ` at ${square}`;
        return [...this.svg.querySelectorAll('.unit.large')]
            .map(unit => find(unit, 'title', SVGTitleElement).textContent || '')
            .filter(title => title.endsWith(suffix))
            .map(title => title.slice(0, -suffix.length));
    }

    /**
     * @param {number} across
     * @param {number} down
     */
    pan(across, down) {
        this.show({...this.box, x: this.box.x + across, y: this.box.y + down});
    }

    /** @param {WheelEvent} event A plain wheel scrolls the page; a pinch comes with Ctrl. */
    wheel(event) {
        if (!event.ctrlKey) return;
        event.preventDefault();
        this.zoom(Math.exp(Math.max(Math.min(event.deltaY / 100, 0.3), -0.3)), this.pointOf(event));
    }

    /** @param {KeyboardEvent} event */
    key(event) {
        /** @type {Record<string, () => void>} */
        const actions = {
            'ArrowLeft': () => this.pan(-CELL, 0),
            'ArrowRight': () => this.pan(CELL, 0),
            'ArrowUp': () => this.pan(0, -CELL),
            'ArrowDown': () => this.pan(0, CELL),
            '+': () => this.zoom(0.67, this.middle()),
            '-': () => this.zoom(1.5, this.middle()),
        };
        if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
        event.preventDefault();
        actions[event.key]();
    }
}
