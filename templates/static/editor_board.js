// The editor's map. The server draws it; this adds strokes, and marks on top of the drawing.
import {Atlas, CELL, centreOf} from './atlas.js';
import {element, shape} from './dom.js';
import {cellOf, nameOf, stepsBetween} from './editor_ground.js';

/** @typedef {import('./editor_ground.js').Cell} Cell */

/**
 * @param {string} square
 * @param {string} look Its classes.
 * @returns {SVGElement}
 */
export function outline(square, look) {
    const {x, y} = centreOf(square);
    return shape(
        'rect', {class: look, x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL});
}

export class Board extends Atlas {
    /** @param {Element} figure */
    constructor(figure) {
        super(figure);
        /** @type {(square: string, event: PointerEvent) => boolean} If not, a drag pans. */
        this.startsStroke = () => false;
        /** @type {(cells: Cell[]) => void} */
        this.onStroke = () => {};
        /** @type {Cell[]} */
        this.stroke = [];
        /** @type {string[]} The markup of the drawing. */
        this.lines = [];
        this.trace = shape('polyline', {class: 'stroke'});
        this.drawing = shape('g', {});
        this.sketch = shape('foreignObject', {class: 'sketch'});
        this.troubles = shape('g', {});
        this.flags = shape('g', {});
        this.selection = shape('g', {});
        /** Strokes that the drawing does not show yet. */
        this.wet = shape('g', {});
        this.svg.append(
            this.drawing, this.sketch, this.troubles, this.flags, this.selection, this.wet,
            this.trace);
        this.svg.onpointercancel = event => {
            this.fingers.delete(event.pointerId);
            this.setStroke([]);
        };
        this.svg.addEventListener('touchmove', event => {
            if (event.cancelable && this.stroke.length > 0) event.preventDefault();
        }, {passive: false});
    }

    /** Makes ready for another scenario. */
    clear() {
        for (const layer of this.svg.children) layer.replaceChildren();
        this.lines = [];
        this.readout.value = '';
    }

    /** @param {string} markup From the server, which has escaped its text. An element a line. */
    draw(markup) {
        const lines = markup.split('\n');
        const old = this.lines[0] === lines[0] ? this.lines : [];
        let head = 1;
        let tail = 1;
        const room = () => head + tail < Math.min(old.length, lines.length);
        while (room() && old[head] === lines[head]) head++;
        while (room() && old[old.length - 1 - tail] === lines[lines.length - 1 - tail]) tail++;
        const changed = [lines[0], ...lines.slice(head, -tail), ...lines.slice(-1)].join('');
        const drawn = new DOMParser().parseFromString(changed, 'image/svg+xml').documentElement;
        this.lines = lines;
        if (old.length === 0) {
            this.frame(drawn);
            return;
        }
        const layer = this.drawing.children[0];
        const elements = [...layer.children];
        elements.slice(head - 1, old.length - 1 - tail).forEach(stale => stale.remove());
        for (const fresh of [...drawn.children[0].children])
            layer.insertBefore(fresh, elements[old.length - 1 - tail] || null);
    }

    /** @param {Element} drawn A whole map, of a new size. */
    frame(drawn) {
        const [x, y, width, height] = String(drawn.getAttribute('viewBox')).split(' ').map(Number);
        this.drawing.replaceChildren(...drawn.children);
        this.sketch.setAttribute('width', String(width + 2 * x));
        this.sketch.setAttribute('height', String(height + 2 * y));

        this.show(Object.assign(this.whole, {x, y, width, height}));
    }

    /** @param {Blob} picture Is stretched over the map, to be traced. It is sent nowhere. */
    async laySketch(picture) {
        const image = await createImageBitmap(picture).catch(() => {
            throw new Error('That is not a picture that this browser reads. Try a PNG or a JPEG.');
        });
        const canvas = element('canvas', {width: image.width, height: image.height});
        const context = canvas.getContext('2d');
        if (context) context.drawImage(image, 0, 0);
        this.sketch.replaceChildren(canvas);
    }

    /** @param {Cell[]} cells */
    setStroke(cells) {
        this.stroke = cells;
        const centres = [...cells.slice(0, 1), ...cells].map(cell => centreOf(nameOf(cell)));
        this.trace.setAttribute('points', centres.map(({x, y}) => `${x},${y}`).join(' '));
    }

    /** @param {PointerEvent} event A second finger turns a stroke into a pinch. */
    press(event) {
        const square = this.squareOf(event);
        const alone = this.fingers.size === 0 && event.button === 0;
        super.press(event);
        this.setStroke(alone && square && this.startsStroke(square, event) ? [cellOf(square)] : []);
    }

    /** @param {PointerEvent} event */
    move(event) {
        const square = this.squareOf(event);
        if (this.stroke.length === 0) {
            super.move(event);
        } else if (square) {
            this.readout.value = square;
            const cells = this.stroke;
            for (const step of stepsBetween(cells[cells.length - 1], cellOf(square)))
                cells.push(step);
            this.setStroke(cells);
        }
    }

    /** @param {PointerEvent} event */
    release(event) {
        const cells = this.stroke;
        super.release(event);
        if (cells.length < 2) {
            this.setStroke([]);
            return;
        }
        this.tapped = '';
        this.wet.append(this.trace.cloneNode());
        this.setStroke([]);
        this.onStroke(cells);
    }
}
