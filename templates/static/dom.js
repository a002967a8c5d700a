// Making and finding elements. Text is only ever set as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node|string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string|number>} attributes
 * @param {...(Node|string)} children
 * @returns {SVGElement}
 */
export function shape(tag, attributes, ...children) {
    const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
    made.append(...children);
    return made;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {boolean} [pressed] For a button that stays down.
 * @returns {HTMLButtonElement}
 */
export function button(label, action, pressed) {
    const made = element('button', {type: 'button', onclick: action}, label);
    if (pressed !== undefined) made.setAttribute('aria-pressed', String(pressed));
    return made;
}

/**
 * The element that a template promises.
 * @template {Element} Type
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Type} type
 * @returns {Type}
 */
export function find(parent, selector, type) {
    const found = parent.querySelector(selector);
    if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
    return found;
}

/**
 * Replaces a row of controls. A keyboard user's focus stays at the same place in it.
 * @param {HTMLElement} row
 * @param {HTMLElement[]} controls
 */
export function refill(row, controls) {
    const focused = [...row.children].findIndex(child => child === document.activeElement);
    row.replaceChildren(...controls);
    if (controls[focused]) controls[focused].focus();
}
