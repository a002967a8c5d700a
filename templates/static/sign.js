// Signs a sheet in OpenSSH's SSHSIG format, with a key that cannot be read out of this browser.

const KEY_TYPE = 'ssh-ed25519';
const encoder = new TextEncoder();

/** @typedef {Uint8Array|ArrayBuffer|string} Bytes */

/**
 * @param {...Bytes} parts
 * @returns {Uint8Array<ArrayBuffer>}
 */
function join(...parts) {
    return Uint8Array.from(parts.flatMap(
        part => [...(typeof part === 'string' ? encoder.encode(part) : new Uint8Array(part))]));
}

/**
 * @param {number} value
 * @returns {Uint8Array} Four bytes, the high one first.
 */
function number(value) {
    return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

/**
 * @param {...Bytes} parts
 * @returns {Uint8Array} Each with its length before it.
 */
function strings(...parts) {
    return join(...parts.flatMap(part => [number(join(part).length), part]));
}

/**
 * @param {Uint8Array} bytes
 * @returns {string}
 */
function base64(bytes) {
    return btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(''));
}

/**
 * @template Result
 * @param {IDBRequest<Result>} request
 * @returns {Promise<Result>}
 */
function outcome(request) {
    return new Promise((resolve, reject) => {
        request.onsuccess = () => resolve(request.result);
        request.onerror = () => reject(request.error);
    });
}

/** @returns {Promise<CryptoKeyPair>} */
async function newKey() {
    return /** @type {CryptoKeyPair} */ (
        await crypto.subtle.generateKey('Ed25519', false, ['sign']));
}

/**
 * The seat's key in this browser. If the browser has dropped it, or will not store one, a new key
 * does as well, since a signed-in player may enrol any number.
 * @param {string} name
 * @returns {Promise<CryptoKeyPair>}
 */
async function storedKey(name) {
    const fresh = await newKey();
    try {
        const opening = indexedDB.open('etape');
        opening.onupgradeneeded = () => opening.result.createObjectStore('keys');
        const keys = (await outcome(opening)).transaction('keys', 'readwrite').objectStore('keys');
        const stored = await outcome(keys.get(name));
        if (!stored) await outcome(keys.put(fresh, name));
        return stored || fresh;
    } catch {
        return fresh;
    }
}

/** @returns {Promise<string>} Why this browser cannot sign and what to do, or nothing if it can. */
export async function obstacle() {
    if (!isSecureContext)
        return 'Browsers sign only on a secure connection, and this address starts with http://. ' +
            'Ask your GM for the https:// address.';
    return newKey().then(
        () => '', () => 'It is too old. Use Safari 17, Firefox 129 or Chrome 137, or later.');
}

/**
 * @param {string} name Whose key to use.
 * @param {string} sheet
 * @returns {Promise<{publicKey: string, signed: string}>}
 */
export async function sign(name, sheet) {
    const key = await storedKey(name);
    const publicKey = strings(KEY_TYPE, await crypto.subtle.exportKey('raw', key.publicKey));
    const context = strings('etape-orders', '', 'sha512');
    const digest = await crypto.subtle.digest('SHA-512', encoder.encode(sheet));
    const signature = await crypto.subtle.sign(
        'Ed25519', key.privateKey, join('SSHSIG', context, strings(digest)));
    const blob = join(
        'SSHSIG', number(1), strings(publicKey), context, strings(strings(KEY_TYPE, signature)));
    const lines = base64(blob).replace(/.{1,70}/g, '$&\n');
    return {
        publicKey: `${KEY_TYPE} ${base64(publicKey)}`,
        signed: `${sheet}-----BEGIN SSH SIGNATURE-----\n${lines}-----END SSH SIGNATURE-----\n`,
    };
}

/**
 * @param {string} signed
 * @returns {string} A form of a signed sheet that no mail program can alter.
 */
export function armour(signed) {
    const lines = base64(encoder.encode(signed)).replace(/.{1,64}/g, '$&\n');
    return `-----BEGIN ETAPE ORDERS-----\n${lines}-----END ETAPE ORDERS-----\n`;
}
