// scripts/build-web writes this module, which holds the text of delve.json.
declare const text: string;
export default text;
