// Every page reads without this. It adds local times, the moving map, forms, the desk and the
// replay.
import {Atlas} from './atlas.js';
import {openDesk} from './desk.js';
import {button} from './dom.js';
import {startForms, tapToFill} from './forms.js';
import {startReplay} from './replay.js';

const SHORT_BRIEFING_LETTERS = 250;

/** @param {HTMLTimeElement} time */
function showInOwnZone(time) {
    time.textContent = new Date(time.dateTime).toLocaleString('en-GB', {
        weekday: 'long',
        day: 'numeric',
        month: 'long',
        hour: '2-digit',
        minute: '2-digit',
        timeZoneName: 'short',
    });
}

/**
 * On a narrow screen the stylesheet shows only the start of a folded briefing, to leave room for
 * the map.
 * @param {Element} briefing
 */
function fold(briefing) {
    briefing.append(button('Read the whole briefing', () => briefing.classList.remove('folded')));
    briefing.classList.add('folded');
}

document.querySelectorAll('time').forEach(showInOwnZone);
addEventListener('beforeprint', () => {
    document.querySelectorAll('.legend').forEach(legend => legend.setAttribute('open', ''));
});

startForms();

const figure = document.querySelector('.atlas');
const desk = document.getElementById('desk');
const replay = document.querySelector('form.replay');
const briefing = document.querySelector('.briefing');
if (desk && briefing && (briefing.textContent || '').length > SHORT_BRIEFING_LETTERS)
    fold(briefing);
if (figure) {
    const atlas = new Atlas(figure);
    if (desk)
        openDesk(desk, atlas);
    else
        tapToFill(atlas);
    if (replay instanceof HTMLFormElement) startReplay(replay, atlas);
}
