// A sentence for each member of an explanation that the page knows.
import type { Json, JsonObject } from "../lib/index.js";
import { describe, isObject, listIn, type Phrase, type Words } from "./words.js";

type Teller = (value: Json, words: Words, why: JsonObject) => Phrase;

const told = (start: string, phrase: Phrase, end = "."): Phrase =>
  phrase.length > 0 ? [start, ...phrase, end] : [];
const number =
  (start: string, end: string): Teller =>
  (value) => [`${start}${count(value)}${end}`];
const flag =
  (sentence: string): Teller =>
  (value) =>
    value ? [sentence] : [];
const naming =
  (start: string): Teller =>
  (value, words) =>
    told(start, words.entities(value));
const holding =
  (start: string): Teller =>
  (value, words) =>
    told(start, words.goods(value));
const percent = (share: Json | undefined) => `${String(Math.round(100 * Number(share)))}%`;

/** For a member that is an object, or a list of them. */
const each =
  (tell: (facts: JsonObject, words: Words) => Phrase): Teller =>
  (value, words) =>
    listIn(value)
      .filter(isObject)
      .flatMap((facts) => tell(facts, words));
const count = (value: Json | undefined) => describe(value) || "0";
const work = (job: Json | undefined, { links }: Words) => links.text("jobs", describe(job));

const crop = each(({ job, sown, reaped, growth, yield_percent }, words) => [
  `${work(job, words)}: ${count(sown)} plots sown and ${count(reaped)} reaped. `,
  `It is ${percent(growth)} grown, and will give ${count(yield_percent)}% of a full yield.`,
]);
const herd = each(({ job, animals, room }, words) => [
  `${work(job, words)}: ${count(animals)} of the ${count(room)} that there is room for.`,
]);
const unattended = each(({ job, batches }, words) => [
  `${work(job, words)} goes on by itself (batches: ${count(batches)}). `,
]);
const merchant = each(({ name, sells }, words) => [
  ...told("A merchant is here: ", words.names("merchants", name), ". "),
  ...told("For sale: ", words.names("goods", isObject(sells) ? Object.keys(sells) : [])),
]);
const illness = each(({ disease, treated }, words) =>
  told(
    "Ill with ",
    words.names("diseases", disease),
    treated ? ", and treated." : ", and untreated.",
  ),
);

function crew(value: Json, words: Words, { staff }: JsonObject): Phrase {
  const workers = listIn(value).length;
  const room = staff ? ` There is work for ${describe(staff)}.` : "";
  if (workers === 0) {
    return staff === undefined ? [] : [`Nobody works here.${room}`];
  }
  return [...words.entities(value), `${workers === 1 ? " works" : " work"} here.${room}`];
}

function family(value: Json, words: Words): Phrase {
  const { partner, mother, father, guardian, wards, expecting } = isObject(value) ? value : {};
  return [
    ...told("Married to ", words.entities(partner), ". "),
    ...told("Child of ", words.entities([mother ?? null, father ?? null]), ". "),
    ...told("In the care of ", words.entities(guardian), ". "),
    ...told("Looks after ", words.entities(wards), ". "),
    ...(expecting ? ["Expecting a child."] : []),
  ];
}

function wellbeing(value: Json, { links }: Words): Phrase {
  return Object.entries(isObject(value) ? value : {}).map(([need, facts]) => {
    const { factors, tends_to } = isObject(facts) ? facts : {};
    const causes = Object.entries(isObject(factors) ? factors : {}).map(
      ([name, points]) => `${name} ${Number(points) > 0 ? "+" : ""}${describe(points)}`,
    );
    const why = causes.length > 0 ? ` (${causes.join(", ")})` : "";
    return `${links.text("needs", need)} tends to ${count(tends_to)}${why}. `;
  });
}

function claims(value: Json, words: Words): Phrase {
  const targets = listIn(value).map((claim) => (isObject(claim) ? (claim.target ?? null) : null));
  return told("Counts on: ", words.entities([...new Set(targets)]));
}

/** Dates are ticks, which tell a reader nothing, so of those it names only the first to spoil. */
function lots(value: Json, words: Words): Phrase {
  const all = listIn(value).filter(isObject);
  const first = all
    .filter((lot) => lot.spoils_at)
    .sort((a, b) => Number(a.spoils_at) - Number(b.spoils_at))
    .at(0);
  const marked = all
    .filter((lot) => lot.material ?? lot.maker ?? lot.liquid ?? (lot.quality || lot.wear))
    .map((lot) => ({ ...lot, spoils_at: null }));
  return [
    ...told(
      "Next to spoil: ",
      words.goods(first ? { [describe(first.item)]: first.count ?? 0 } : {}),
      ". ",
    ),
    ...(marked.length > 0 ? [`Lots: ${describe(marked)}.`] : []),
  ];
}

/** In the order in which they are told. */
export const TELLERS: Record<string, Teller> = {
  cause: (value, words) => told("Cause of death: ", words.names("causes", value)),
  progress: (value, _, { state }) =>
    state === "site" ? [`Being built: ${percent(value)} done.`] : [],
  demolishing: flag("Being demolished."),
  paused: flag("Paused."),
  prioritised: flag("Put before other work."),
  reason: (value, words, { because }) => (value ? [words.reason(value, because)] : []),
  statuses: (value, words) => told("At present: ", words.names("statuses", value)),
  household: naming("Home of "),
  crew,
  choice: (value, words) => told("Set to ", words.names("jobs", value)),
  crop,
  herd,
  unattended,
  merchant,
  pupils: number("It teaches ", " of the children."),
  graves_filled: number("It holds ", " of the dead."),
  stock: holding("Holds "),
  lots,
  refuses: (value, words) => told("Does not take ", words.names("goods", value)),
  levels: holding("To be stocked with "),
  deposit: number("The deposit has ", " batches left."),
  soil_percent: number("Its soil gives ", "% of a full yield."),
  catchment_percent: number("Its surroundings give ", "% of a full yield."),
  growth: (value) => [`${percent(value)} grown.`],
  home: naming("Lives at: "),
  workplace: naming("Works at: "),
  school: naming("Learns at: "),
  lessons: (value) => (value ? [`Lessons so far: ${count(value)}.`] : []),
  afraid_of: naming("Afraid of: "),
  illness,
  inside: naming("Inside: "),
  family,
  children: naming("Parent of "),
  family_prospects: (value, words, why) =>
    told("More children? ", [words.reason(value, why.family_prospects_because)], ""),
  born_here: flag("Born in this town."),
  traits: (value, words) => told("By nature ", words.names("traits", value)),
  carrying: holding("Carries "),
  equipped: (value, words) =>
    told("Equipped with: ", words.names("goods", isObject(value) ? Object.values(value) : [])),
  claims,
  wellbeing,
};
