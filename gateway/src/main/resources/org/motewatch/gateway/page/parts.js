// What several views show.

const DIAMOND = 'M0-10 10 0 0 10-10 0Z';
const RING = 'M-7 0a7 7 0 1 0 14 0a7 7 0 1 0-14 0';

/** The most urgent first. Each has a shape and a word, so that colour is never needed. */
const STATES = {
  event: { word: 'Event', shape: 'M0-9.5 10 8H-10Z', sign: 'M0-3v4.5M0 5v.1' },
  fault: { word: 'Fault', shape: 'M-8-8H8V8H-8Z', sign: 'M-3.5-3.5l7 7m0-7-7 7' },
  silent: { word: 'Silent', shape: RING, sign: 'M-5 5 5-5' },
  doubtful: { word: 'Doubtful', shape: DIAMOND, sign: 'M-2.3-2.3a2.3 2.3 0 1 1 2.3 2.3v1M0 4.5v.1' },
  outlier: { word: 'Outlier', shape: DIAMOND, sign: 'M0 0v.1' },
  stale: { word: 'Readings missing', shape: RING, sign: 'M-3 0H3' },
  waiting: { word: 'Not heard yet', shape: RING, sign: '' },
  removed: { word: 'Removed from the site', shape: RING, sign: '' },
  ok: { word: 'OK', shape: RING, sign: 'M-3 0-1 2.5 3-2.5' },
};
const URGENCY = Object.keys(STATES);
const VERDICTS = ['event', 'fault', 'doubtful', 'outlier'];

const stateOf = incident => incident.kind === 'silent' ? 'silent' : incident.verdict;
const byUrgency = (a, b) => URGENCY.indexOf(a) - URGENCY.indexOf(b);

function glyph(state) {
  const { shape, sign } = STATES[state];
  return s('g', { class: `glyph ${state}` }, s('path', { class: 'shape', d: shape }), sign && s('path', { class: 'sign', d: sign }));
}

const mark = state => s('svg', { class: 'mark', viewBox: '-11 -11 22 22', 'aria-hidden': 'true' }, glyph(state));
const badge = state => h(`span.badge.${state}`, null, mark(state), STATES[state].word);
const timeTag = (time, text = shortTime) => h('time', { datetime: time, title: fullTime(ms(time)) }, text(ms(time)));
const card = (title, ...content) => h('section.card', null, title && h('h2', null, title), content);
const quiet = text => h('p.quiet', null, text);
const facts = pairs => h('dl.facts', null, pairs.filter(Boolean).map(([label, value]) => h('div', null, h('dt', null, label), h('dd', null, value))));
const joined = parts => parts.map((part, i) => [i > 0 && ', ', part]);
const nodeLinks = (names, parameters) => joined(names.map(name => h('a', { href: nodeLink(name, parameters) }, name)));
const tab = (text, href, current) => h('a.tab', { href, 'aria-current': current && 'true' }, text);

const offsetOf = parameters => Math.max(0, parseInt(parameters.offset) || 0);

function pager(offset, size, hasMore, link) {
  return (offset > 0 || hasMore) && h('nav.tabs', { 'aria-label': 'Pages' },
    offset > 0 && tab('‹ Previous', link({ offset: Math.max(0, offset - size) })),
    hasMore && tab('Next ›', link({ offset: offset + size })));
}

function table(headings, rows) {
  return h('div.scroll', null, h('table', null,
    h('thead', null, h('tr', null, headings.map(text => h('th', { scope: 'col' }, text)))),
    h('tbody', null, rows.map(cells => h('tr', null, cells.map(cell => h('td', null, cell)))))));
}

const ageText = (time, site) => source.live ? `${lengthText(ms(site.now) - ms(time))} ago` : shortTime(ms(time));
const heardText = (node, site) => node.heard ? timeTag(node.heard, () => ageText(node.heard, site)) : 'never';
const rangeText = ({ low, high, unit }) => `${NUMBER.format(low)} to ${valueText({ value: high, unit })}`;

/** What a channel has to show, and a note on its age or nature. A stale reading is only in the note. */
function readingTexts(channel, site) {
  const { last, unit } = channel;
  if (last && (channel.value != null || !source.live)) return [valueText({ value: last.value, unit }), ageText(last.time, site)];
  if (channel.low != null) return [rangeText(channel), 'assumed range'];
  return [!source.live ? '–' : channel.lost ? 'Sensor lost' : 'Unknown', last ? `was ${valueText({ value: last.value, unit })}, ${ageText(last.time, site)}` : 'no reading'];
}

function tally(incidents) {
  return listText(VERDICTS.flatMap(verdict => {
    const number = incidents.filter(one => one.verdict === verdict).length;
    return number ? [verdict === 'doubtful' ? count(number, 'doubt') : count(number, verdict)] : [];
  }));
}

/** A report has no present, so a node has the state of its longest incident. */
async function nodesWithStates(site) {
  if (source.live) return site.nodes;
  const length = incident => endOf(incident, site) - ms(incident.start);
  const shortestFirst = (await source.incidents({})).sort((a, b) => length(a) - length(b));
  const states = new Map(shortestFirst.flatMap(incident => incident.nodes.map(name => [name, stateOf(incident)])));
  return site.nodes.map(node => ({ ...node, state: states.get(node.name) ?? 'ok' }));
}

function incidentNotes(incident) {
  return [
    incident.state === 'withdrawn' && 'withdrawn',
    incident.state === 'open' && incident.provisional && 'its reports may still come',
    incident.accepted ? 'accepted as normal' : incident.acknowledged && 'acknowledged',
  ].filter(Boolean).map(note => h('span.note', null, note));
}

function incidentList(incidents, site) {
  return h('ul.incidents', null, incidents.map(incident => {
    const length = endOf(incident, site) - ms(incident.start);
    return h('li', { 'data-key': incident.id }, h(`a.${stateOf(incident)}.${incident.state}`, { href: incidentLink(incident.id) },
      mark(stateOf(incident)),
      h('div', null,
        h('div.line', null, h('strong', null, incident.title), incidentNotes(incident)),
        h('p', null, incident.reason),
        h('small', null, `${capital(incident.verdict)} · `, timeTag(incident.start),
          incident.state === 'open' ? ` · open for ${lengthText(length)}` : length > 0 && ` · lasted ${lengthText(length)}`))));
  }));
}
