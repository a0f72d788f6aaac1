// The site at a glance: whether anything is wrong, where, and why.

const MOST_LISTED = 12;
const EARLIER_SHOWN = 5;

function banner(state, headline, detail) {
  return h(`section.banner.${state}`, null, mark(state), h('div', null, h('h1', { 'aria-live': 'polite' }, headline), h('p', null, detail)));
}

function liveBanner(site) {
  const reporting = site.nodes.filter(node => node.reporting).length;
  const detail = `${NUMBER.format(reporting)} of ${count(site.nodes.length, 'node')} reporting`;
  if (site.open.length) return banner(site.open[0].verdict, `${tally(site.open)} open`, detail);
  const troubles = Object.keys(site.troubles).length;
  if (troubles) return banner('fault', `${count(troubles, 'trouble')} to put right`, detail);
  if (reporting < site.nodes.length) return banner('waiting', `Waiting for ${count(site.nodes.length - reporting, 'node')}`, detail);
  const stale = site.nodes.filter(node => node.state === 'stale').length;
  if (stale) return banner('stale', `Readings are missing at ${count(stale, 'node')}`, detail);
  return banner('ok', 'All is well', detail);
}

function reportBanner(site, incidents) {
  const detail = `${count(site.nodes.length, 'node')}, ${periodText(ms(site.first), ms(site.now))}` +
    (source.leftOut ? '. The earlier and less urgent incidents are only in incidents.csv.' : '');
  const headline = tally(incidents) + (source.leftOut ? `, and ${NUMBER.format(source.leftOut)} more incidents` : '');
  return banner(incidents[0]?.verdict ?? 'ok', headline || 'Nothing unusual', detail);
}

function troubleList(site) {
  return Object.entries(site.troubles).map(([subject, problem]) => h('p.warning', null, mark('fault'),
    h('span', null, h('strong', null, `${capital(subject)}: `), `${problem}.`,
      subject in site.waiting_alerts && ` It keeps ${count(site.waiting_alerts[subject], 'alert')} until then.`)));
}

/** A lane for each verdict. The list of incidents is the keyboard's way to the same. */
function timeline(incidents, site, from) {
  const length = Math.max(1, ms(site.now) - from);
  const share = time => 100 * Math.max(0, time - from) / length;
  return h('div.timeline', null,
    VERDICTS.filter(verdict => incidents.some(one => one.verdict === verdict)).map(verdict => [
      badge(verdict),
      h('div.lane', { 'aria-hidden': 'true' }, incidents.filter(one => one.verdict === verdict).map(one => h(`a.${verdict}`, {
        href: incidentLink(one.id), title: one.title, tabindex: '-1',
        style: `left: min(${share(ms(one.start)).toFixed(2)}%, 100% - 4px); width: ${(share(endOf(one, site)) - share(ms(one.start))).toFixed(2)}%`,
      }))),
    ]),
    h('div.ends', null, h('span', null, shortTime(from)), h('span', null, source.live ? 'now' : shortTime(ms(site.now)))));
}

function zoneTable(site) {
  return table(['Zone', 'Channel', 'Mean', 'Sound sensors'], site.zones.map(mean => [mean.zone, mean.channel, [h('b', null, valueText(mean)), mean.oldest && h('small', null, `oldest read ${ageText(mean.oldest, site)}`)], `${mean.sound} of ${mean.sensors}`]));
}

async function overviewView(site) {
  const from = source.live ? Math.max(ms(site.first), ms(site.now) - DAY) : ms(site.first);
  const [nodes, recent] = await Promise.all([nodesWithStates(site), source.incidents(source.live ? { from: iso(from), limit: 1000 } : {})]);
  const first = source.live ? site.open : recent.toSorted((a, b) => byUrgency(a.verdict, b.verdict));
  const shown = first.slice(0, source.live ? MOST_LISTED : EARLIER_SHOWN + 1);
  const alarms = site.open.filter(one => one.kind === 'limit' && !one.acknowledged);
  const earlier = source.live ? recent.filter(one => one.state === 'ended').slice(0, EARLIER_SHOWN) : [];
  return {
    title: source.live && site.open.length ? `(${site.open.length}) Overview` : 'Overview',
    content: [
      source.live ? liveBanner(site) : reportBanner(site, first),
      troubleList(site),
      h('div.columns', null,
        h('div.stack', null,
          card(source.live ? 'Open incidents' : 'Incidents, events first',
            shown.length ? incidentList(shown, site) : quiet('There are none.'),
            alarms.length > 1 && h('div.actions', null,
              h('button', { 'data-action': 'acknowledge', 'data-id': alarms.map(one => one.id).join(' ') }, `Acknowledge ${alarms.length} alarms`)),
            first.length > shown.length && h('a.more', { href: '#/incidents' + query({ open: source.live }) }, `All ${NUMBER.format(first.length)}`)),
          earlier.length > 0 && h('div.later', null, card('Ended lately', incidentList(earlier, site), h('a.more', { href: '#/incidents' }, 'All incidents')))),
        h('div.stack', null,
          card(source.live ? 'Nodes' : 'Nodes, by their longest incident', sitePicture(nodes, site)),
          recent.length > 0 && card(source.live ? 'The last day' : 'Over time', timeline(recent, site, from)),
          source.live && site.zones.length > 0 && card('Zones', zoneTable(site)))),
      site.facts.length > 0 && card('This run', h('dl.run', null, site.facts.map(([label, text]) => [h('dt', null, label), h('dd', null, text)]))),
    ],
  };
}
