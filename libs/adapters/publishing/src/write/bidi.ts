import bidiModule from 'bidi-js';

// Its types describe the ES module, while Node loads the CommonJS one, which is the factory itself.
export const bidi = (bidiModule as unknown as typeof bidiModule.default)();
