// Changes to the ground: terrain, roads and the size of the map.
import {CELL, centreOf, squareAt} from './atlas.js';

/** @typedef {import('./editor_draft.js').Draft} Draft */
/** @typedef {{x: number, y: number}} Cell Counted from 0. */

export const OPEN = '.';

/**
 * @param {string} square
 * @returns {Cell}
 */
export function cellOf(square) {
    const {x, y} = centreOf(square);
    return {x: Math.floor(x / CELL), y: Math.floor(y / CELL)};
}

/**
 * @param {Cell} cell
 * @returns {string}
 */
export function nameOf({x, y}) {
    return squareAt({x: x * CELL, y: y * CELL});
}

/**
 * @param {Cell} from
 * @param {Cell} to
 * @returns {Cell[]} The steps after `from`, along rows and columns, as near a line as they can be.
 */
export function stepsBetween(from, to) {
    const across = Math.abs(to.x - from.x);
    const down = Math.abs(to.y - from.y);
    const steps = [];
    for (let x = 0, y = 0; x < across || y < down;) {
        if ((2 * x + 1) * down < (2 * y + 1) * across)
            x++;
        else
            y++;
        steps.push(
            {x: from.x + x * Math.sign(to.x - from.x), y: from.y + y * Math.sign(to.y - from.y)});
    }
    return steps;
}

/**
 * @param {Cell[]} corners
 * @returns {Cell[]} Every cell on the way through them.
 */
export function joinUp(corners) {
    return corners.flatMap((cell, i) => i === 0 ? [cell] : stepsBetween(corners[i - 1], cell));
}

/**
 * @param {Cell[]} cells Each next to the last.
 * @returns {string[]} A road: its ends and corners.
 */
function cornersOf(cells) {
    const turns = cells.filter(
        (cell, i) => i === 0 || i === cells.length - 1 ||
            cell.x - cells[i - 1].x !== cells[i + 1].x - cell.x ||
            cell.y - cells[i - 1].y !== cells[i + 1].y - cell.y);
    return turns.map(nameOf);
}

/**
 * @param {Draft} draft
 * @param {Cell[]} cells
 * @param {string} symbol
 */
export function paint({scenario: {map: {terrain}}}, cells, symbol) {
    for (const {x, y} of cells) {
        const row = String(terrain[y]).padEnd(x, OPEN);
        terrain[y] = row.slice(0, x) + symbol + row.slice(x + 1);
    }
}

/**
 * @param {Draft} draft
 * @param {Cell[]} cells
 */
export function layRoad({scenario: {map}}, cells) {
    if (cells.length > 1) map.roads = [...map.roads || [], cornersOf(cells)];
}

/**
 * Takes up the road from some cells. A road that has none of them stays as it was written.
 * @param {Draft} draft
 * @param {(cell: Cell) => boolean} doomed
 */
export function cutRoads(draft, doomed) {
    /** @type {(road: string[]) => string[][]} */
    const cut = road => {
        const cells = joinUp(road.map(place => draft.squareOf(place)).filter(Boolean).map(cellOf));
        if (!cells.some(doomed)) return [road];
        /** @type {Cell[][]} */
        const pieces = [[]];
        for (const cell of cells) {
            if (doomed(cell))
                pieces.push([]);
            else
                pieces[pieces.length - 1].push(cell);
        }
        return pieces.filter(piece => piece.length > 1).map(cornersOf);
    };
    const {map} = draft.scenario;
    if (map.roads) map.roads = map.roads.flatMap(cut);
}

/**
 * Adds or takes away columns in the east and rows in the south.
 * @param {Draft} draft
 * @param {number} width
 * @param {number} height
 */
export function resize(draft, width, height) {
    const {map} = draft.scenario;
    map.terrain = Array.from(
        {length: height},
        (_, y) => String(map.terrain[y] || '').slice(0, width).padEnd(width, OPEN));
    cutRoads(draft, ({x, y}) => x >= width || y >= height);
}
