// Every page reads without this. It adds local times, the moving map, forms, the desk and the
// replay.
import {Atlas} from './atlas.js';
import {openDesk} from './desk.js';
import {startForms, tapToFill} from './forms.js';
import {startReplay} from './replay.js';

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

document.querySelectorAll('time').forEach(showInOwnZone);
addEventListener('beforeprint', () => {
    document.querySelectorAll('.legend').forEach(legend => legend.setAttribute('open', ''));
});

startForms();

const figure = document.querySelector('.atlas');
const desk = document.getElementById('desk');
const replay = document.querySelector('form.replay');
if (figure) {
    const atlas = new Atlas(figure);
    if (desk)
        openDesk(desk, atlas);
    else
        tapToFill(atlas);
    if (replay instanceof HTMLFormElement) startReplay(replay, atlas);
}
