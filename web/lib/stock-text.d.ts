// scripts/build-web writes this module, which holds the text of stock.json.
declare const text: string;
export default text;
