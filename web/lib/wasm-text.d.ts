// scripts/build-web writes this module, which holds thorp.wasm in base64.
declare const text: string;
export default text;
