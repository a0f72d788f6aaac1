// The list of nodes, and one node.

const NODES_A_PAGE = 100;
const PERIODS = [['1 h', HOUR], ['6 h', 6 * HOUR], ['Day', DAY], ['Week', 7 * DAY], ['Month', 30 * DAY]];

async function nodesView(site, parameters) {
  const wanted = (parameters.find ?? '').toLowerCase();
  const nodes = (await nodesWithStates(site))
    .filter(node => `${node.name}\n${node.zone}`.toLowerCase().includes(wanted))
    .sort((a, b) => byUrgency(a.state, b.state));
  const readings = node => node.channels.map(channel => {
    const [text, note] = readingTexts(channel, site);
    return h('span.reading', { title: channel.name }, source.live && channel.verdict !== 'ok' && mark(stateOf(channel)),
      h('span', null, text, h('small', null, `${channel.name}, `, h('span.age', null, note))));
  });
  const offset = offsetOf(parameters);
  const rows = nodes.slice(offset, offset + NODES_A_PAGE).map(node => [
    [h('a', { href: nodeLink(node.name) }, node.name), node.zone && h('small', null, node.zone)],
    badge(node.state), readings(node), heardText(node, site)]);
  return {
    title: 'Nodes',
    content: [
      h('div.heading', null, h('h1', null, 'Nodes'),
        h('input', { type: 'search', id: 'find', value: parameters.find, placeholder: 'Find a node or zone', 'aria-label': 'Find a node or zone' })),
      card(null, rows.length ? table(['Node', source.live ? 'State' : 'Longest incident', 'Last readings', 'Last heard'], rows) : quiet('No node has such a name or zone.')),
      pager(offset, NODES_A_PAGE, nodes.length > offset + NODES_A_PAGE, change => '#/nodes' + query({ find: parameters.find, ...change })),
    ],
  };
}

/** A link names both ends, or a period that ends now and moves along. */
function spanOf(site, parameters) {
  const [first, now] = [ms(site.first), ms(site.now)];
  const [from, to] = [ms(parameters.from), ms(parameters.to)];
  if (from < to) return { from, to };
  const last = Number(parameters.last ?? (source.live ? DAY : Infinity));
  return { from: Math.min(now - 1e3, Math.max(first, now - (last > 0 ? last : Infinity))), to: now, last };
}

function periodTabs(node, site, span) {
  const length = span.to - span.from;
  const moved = (from, to) => nodeLink(node.name, { from: iso(Math.max(from, ms(site.first) - length)), to: iso(Math.min(to, ms(site.now) + length / 2)) });
  const step = (text, label, href) => h('a.tab', { href, 'aria-label': label, title: label }, text);
  return h('div.toolbar', null,
    h('nav.tabs', { 'aria-label': 'Period' },
      PERIODS.map(([text, last]) => tab(text, nodeLink(node.name, { last }), span.last === last)),
      tab('All', nodeLink(node.name, { last: Infinity }), span.last === Infinity)),
    h('nav.tabs', { 'aria-label': 'Move and zoom' },
      step('‹', 'Earlier', moved(span.from - length / 2, span.to - length / 2)),
      step('−', 'Zoom out', moved(span.from - length / 2, span.to + length / 2)),
      step('+', 'Zoom in', moved(span.from + length / 4, span.to - length / 4)),
      step('›', 'Later', moved(span.from + length / 2, span.to + length / 2))),
    h('small', null, periodText(span.from, span.to)));
}

function linkFacts(node, site) {
  const { link, counts } = node;
  const seconds = link.airtime_seconds;
  // A proxy's device reports without sending a byte of its own.
  const hasRadio = link.bytes > 0 || link.reports === 0;
  const mishaps = Object.entries(counts ?? {}).filter(([, number]) => number).map(([name, number]) => count(number, name.replace('_', ' ').slice(0, -1)));
  return facts([
    ['Last heard', [heardText(node, site), source.live && !node.reporting && h('small', null, 'not reporting')]],
    hasRadio && ['Link quality', link.quality == null ? '–' : [percent(link.quality), h('small', null, 'of recent reports came in time')]],
    hasRadio && ['Air time', [seconds < 1 ? `${NUMBER.format(Number((1e3 * seconds).toPrecision(2)))} ms` : lengthText(1e3 * seconds), h('small', null, `${count(link.bytes, 'byte')}, ${count(link.reports, 'report')}`)]],
    node.state !== 'removed' && ['Route', node.parent == null ? 'Direct' : ['Through ', nodeLinks([node.parent])]],
    node.neighbours.length > 0 && ['Compared with', nodeLinks(node.neighbours)],
    mishaps.length > 0 && ['It has counted', mishaps.join(', ')],
  ]);
}

function channelHeading(channel, site) {
  const [text, note] = readingTexts(channel, site);
  return h('div.heading', null, h('h2', null, channel.name, channel.unit && h('small', null, ` in ${unitText(channel.unit)}`)),
    h('span.present', null,
      source.live && channel.incident != null && h('a', { href: incidentLink(channel.incident) }, badge(stateOf(channel))),
      h('span', null, h('b', null, text), h('small', null, note),
        channel.value != null && channel.low != null && h('small', null, `assumed range: ${rangeText(channel)}`))));
}

async function nodeView(site, parameters, name) {
  const span = spanOf(site, parameters);
  const [node, incidents] = await Promise.all([source.node(name), source.incidents({ node: name, from: iso(span.from), to: iso(span.to), limit: 1000 })]);
  const channelPlots = node.channels.map(channel => channelPlot({ node: name, channel, neighbours: node.neighbours, incidents, span, site }));
  return {
    title: name,
    plots: channelPlots,
    content: [
      h('div.heading', null, h('h1', null, h('small', null, node.zone ? `Node in ${node.zone}` : 'Node'), name), source.live && badge(node.state)),
      card(null, linkFacts(node, site)),
      node.channels.length
        ? card(null, periodTabs(node, site, span), node.channels.map((channel, i) => [channelHeading(channel, site), channelPlots[i].element]), plotLegend(false))
        : card(null, quiet('There are no readings from this node.')),
      card('Incidents in this period', incidents.length ? incidentList(incidents.slice(0, MOST_LISTED), site) : quiet('There are none.'),
        h('a.more', { href: '#/incidents' + query({ node: name }) }, 'All of this node’s incidents')),
    ],
  };
}
