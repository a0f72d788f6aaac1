// The list of incidents, and one incident.

const PAGE = 50;
const MOST_NODES_NAMED = 30;

const MEANINGS = {
  event: 'The sensors are sound, and something happened.',
  limit: 'A reading is past a limit that the owner has set.',
  fault: 'These readings are not to be trusted.',
  silent: 'Nothing is known of this time.',
  doubtful: 'This is unusual, and the evidence cannot say why.',
  outlier: 'These readings fell outside every cluster.',
};
const DECISIONS = { inferior: 'faulty', doubtful: 'doubtful', superior: 'sound' };

/** What each act means when it is low, medium and high. */
const ACTS = {
  spatial: ['No neighbour shares it', 'The neighbours cannot tell', 'Neighbours share it'],
  temporal: ['A spike, noise or a frozen value', 'A step, or a slow creep', 'Swift and continuous'],
  attribute: ['Another channel denies it', 'No other channel can tell', 'Another channel follows'],
};

async function incidentsView(site, parameters) {
  const { verdict, open, node } = parameters;
  const offset = offsetOf(parameters);
  const incidents = await source.incidents({ verdict, open, node, offset, limit: PAGE + 1 });
  const link = change => '#/incidents' + query({ verdict, open, node, ...change });
  const verdicts = VERDICTS.filter(one => one !== 'outlier' || one === verdict || incidents.some(incident => incident.verdict === one));
  return {
    title: 'Incidents',
    content: [
      h('div.heading', null, h('h1', null, 'Incidents', node && [' at node ', nodeLinks([node])]),
        h('div.toolbar', null,
          h('nav.tabs', { 'aria-label': 'Verdict' }, tab('Any', link({ verdict: null }), !verdict), verdicts.map(one => tab(STATES[one].word, link({ verdict: one }), verdict === one))),
          source.live && h('nav.tabs', { 'aria-label': 'State' }, tab('All', link({ open: null }), !open), tab('Open', link({ open: true }), Boolean(open))))),
      card(null, incidents.length ? incidentList(incidents.slice(0, PAGE), site) : quiet('There are none.')),
      pager(offset, PAGE, incidents.length > PAGE, link),
    ],
  };
}

function actions(incident) {
  const button = (action, text, question) => h('button', { 'data-action': action, 'data-key': action, 'data-id': incident.id, 'data-question': question }, text);
  return source.live && incident.state === 'open' && h('div.actions', null,
    !incident.acknowledged && button('acknowledge', 'Acknowledge'),
    incident.can_accept && button('accept', 'Accept as the new normal',
      `Was the sensor moved or replaced? The present levels of all channels at ${listText(incident.nodes)} will count as normal from now on.`));
}

const meter = share => h('span.meter', { role: 'img', 'aria-label': percent(share) }, h('i', { style: `width: ${100 * share}%` }));

function reasoning(incident) {
  if (!incident.acts) return card('The rules that fired', quiet('None: this needs no rule to decide it.'));
  const rules = incident.rules.map(({ rule, strength }) => {
    const words = rule.split(' ');
    return [...words.slice(0, 3).map(terms => terms.replaceAll('|', ' or ')), h('b', null, DECISIONS[words[3]]), [meter(strength), percent(strength)]];
  });
  return h('div.columns', null,
    card('How sound the sensor looks', table(['Act', 'Low to high', 'Which means'],
      Object.entries(ACTS).map(([act, meanings]) => [capital(act), meter(incident.acts[act]), meanings[Math.round(2 * incident.acts[act])]]))),
    card('The rules that fired', h('div.rules', null, table(['Spatial', 'Temporal', 'Attribute', 'Then', 'Strength'], rules))));
}

/** The incident, with enough before and after it to see what is ordinary. */
function spanAround(incident, site) {
  const [start, end] = [ms(incident.start), endOf(incident, site)];
  const margin = Math.max(0.75 * (end - start), 15e3 * site.window_seconds);
  return { from: Math.min(start - 1e3, Math.max(ms(site.first), start - margin)), to: Math.min(ms(site.now), end + margin) };
}

async function incidentView(site, parameters, id) {
  const incident = await source.incident(id);
  const involved = incident.nodes;
  const node = involved.length ? await source.node(involved[0]) : null;
  const span = spanAround(incident, site);
  // The other channels come too, since they are part of the evidence.
  const concerns = channel => incident.channels.includes(channel.name);
  const channels = (node?.channels ?? []).toSorted((a, b) => concerns(b) - concerns(a)).slice(0, Math.max(2, incident.channels.length));
  const channelPlots = channels.map(channel => channelPlot({ node: node.name, channel, neighbours: node.neighbours, involved, incidents: [incident], span, site }));
  const state = incident.state === 'withdrawn' ? 'waiting' : stateOf(incident);
  const withdrawal = incident.part_of ? `This goes on as part of incident #${incident.part_of}.` : 'Later readings have shown that this did not hold.';
  const meaning = incident.state === 'withdrawn' ? withdrawal : MEANINGS[incident.kind] ?? MEANINGS[incident.verdict];
  return {
    title: incident.title,
    plots: channelPlots,
    content: [
      h(`section.banner.${state}`, null, mark(state),
        h('div', null,
          h('small', null, `#${incident.id} · ${capital(incident.verdict)} · ${capital(incident.state)}`),
          h('div.line', null, h('h1', null, incident.title), incidentNotes(incident)),
          h('p.reason', null, incident.reason), h('p', null, meaning), actions(incident))),
      card(null, facts([
        ['Began', timeTag(incident.start)],
        [incident.end ? 'Ended' : 'Open for', incident.end ? timeTag(incident.end) : lengthText(ms(site.now) - ms(incident.start))],
        ['Decided', timeTag(incident.decided)],
        ['Confidence', percent(incident.confidence)],
        involved.length > 0 && [involved.length > 1 ? 'Nodes' : 'Node', [nodeLinks(involved.slice(0, MOST_NODES_NAMED), { from: iso(span.from), to: iso(span.to) }), involved.length > MOST_NODES_NAMED && ' and more']],
        incident.acknowledged && ['Acknowledged', timeTag(incident.acknowledged)],
      ])),
      channels.length > 0 && card(null, channels.map((channel, i) => [
        h('div.heading', null, h('h2', null, `${channel.name} at node ${node.name}`, channel.unit && h('small', null, ` in ${unitText(channel.unit)}`))),
        channelPlots[i].element]), plotLegend(involved.length > 1)),
      reasoning(incident),
    ],
  };
}
