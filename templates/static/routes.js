// Draws on the map what the server's forecast says of the sheet.
import {CELL, centreOf} from './atlas.js';
import {find, shape} from './dom.js';

/** @typedef {import('./types.js').Subject} Subject */
/** @typedef {import('./types.js').Track} Track */

/**
 * A numbered mark wherever a day's march ends, and a red one where the unit's trouble begins.
 * @param {Track} track
 * @param {string} start
 * @returns {SVGElement[]}
 */
function halts(track, start) {
    return track.squares.flatMap((square, index) => {
        const day = track.from_day + index;
        const begins = day === track.trouble_on;
        if (!begins && square === (index > 0 ? track.squares[index - 1] : start)) return [];
        const {x, y} = centreOf(square);
        const troubled = !!track.trouble_on && day >= track.trouble_on;
        return shape(
            'g', {
                class: troubled ? 'halt troubled' : 'halt',
                transform: `translate(${x + 11} ${y + 9})`
            },
            shape('circle', {r: 7.5}), shape('text', {y: 3.5}, String(day)),
            begins ? shape('text', {class: 'note', y: 18}, track.trouble || '') : '');
    });
}

/**
 * @param {SVGSVGElement} map
 * @param {Subject[]} subjects
 * @param {Track[]} tracks
 * @param {Subject|undefined} chosen
 */
export function drawRoutes(map, subjects, tracks, chosen) {
    const under = find(map, '.routes', SVGGElement);
    const over = map.querySelector('.halts') || map.appendChild(shape('g', {class: 'halts'}));
    under.replaceChildren();
    over.replaceChildren();
    if (chosen) {
        const {x, y} = centreOf(chosen.square);
        under.append(shape(
            'rect',
            {class: 'selection', x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL}));
    }
    for (const track of tracks) {
        const subject = subjects.find(candidate => candidate.id === track.unit);
        if (!subject) continue;
        const points =
            [subject.square, ...track.route].map(centreOf).map(({x, y}) => `${x},${y}`).join(' ');
        under.append(
            shape('polyline', {class: subject === chosen ? 'route chosen' : 'route', points}));
        over.append(...halts(track, subject.square));
    }
}
