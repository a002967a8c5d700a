// Fetches the replay's page for each move of its controls, and swaps in what has changed.
import {Atlas} from './atlas.js';
import {find} from './dom.js';

/**
 * @param {HTMLFormElement} form
 * @param {Atlas} first
 */
export function startReplay(form, first) {
    let atlas = first;
    let latest = '';
    form.oninput = async () => {
        const day = find(form, '[name=day]', HTMLInputElement).value;
        const as = find(form, '[name=as]:checked', HTMLInputElement).value;
        const url = latest = `${form.action}?${new URLSearchParams({day, as})}`;
        find(form, 'output', HTMLOutputElement).value = day;
        const answer = await fetch(url).catch(() => null);
        if (!answer || !answer.ok) {
            location.assign(url);
            return;
        }
        const page = new DOMParser().parseFromString(await answer.text(), 'text/html');
        if (url !== latest) return;
        const parts = page.querySelectorAll('[data-replay]');
        document.querySelectorAll('[data-replay]')
            .forEach((part, index) => part.replaceWith(parts[index]));
        document.title = page.title;
        history.replaceState(null, '', url);
        const {box} = atlas;
        atlas = new Atlas(find(document, '.atlas', HTMLElement));
        atlas.show(box);
    };
}
