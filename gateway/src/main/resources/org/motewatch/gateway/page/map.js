// The site from above, with the routing tree. A node with no position gets a tile.

const MOST_LABELLED = 100;

/** Each point's place in a box, north up. Points that would cover each other are moved apart. */
function arrange(points, width) {
  const extent = axis => points.reduce(([low, high], point) => [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]);
  const [[west, east], [south, north]] = [extent('x'), extent('y')];
  const margin = 28;
  const scale = Math.min((width - 2 * margin) / (east - west || 1e-9), (Math.min(0.9 * width, 110 * Math.sqrt(points.length)) - 2 * margin) / (north - south || 1e-9));
  const height = Math.max(200, (north - south) * scale + 2 * margin);
  const spots = points.map(({ x, y }) => ({
    x: width / 2 + (x - (west + east) / 2) * scale,
    y: height / 2 - (y - (south + north) / 2) * scale,
  }));
  const apart = Math.min(44, 0.6 * Math.sqrt(width * height / points.length));
  for (let round = 0; round < 20 && points.length <= MOST_LABELLED + 1; round++) {
    spots.forEach((a, i) => spots.slice(0, i).forEach(b => {
      const distance = Math.hypot(a.x - b.x, a.y - b.y);
      if (distance >= apart) return;
      const angle = distance > 1e-6 ? Math.atan2(a.y - b.y, a.x - b.x) : i;
      for (const [spot, push] of [[a, (apart - distance) / 2], [b, (distance - apart) / 2]]) {
        spot.x = Math.max(margin, Math.min(width - margin, spot.x + push * Math.cos(angle)));
        spot.y = Math.max(margin, Math.min(height - margin, spot.y + push * Math.sin(angle)));
      }
    }));
  }
  return { height, spots: spots.map(({ x, y }) => ({ x: `${(100 * x / width).toFixed(2)}%`, y: `${(100 * y / height).toFixed(2)}%` })) };
}

function nodeSummary(node, site) {
  const values = source.live ? node.channels.map(channel => [channel.name, ...readingTexts(channel, site)]) : [];
  return [`${node.name}: ${STATES[node.state].word}`, ...values.map(([name, text, note]) => `${name} ${text} (${note})`)].join(', ');
}

function siteMap(nodes, site) {
  const { gateway } = site;
  const width = Math.min(innerWidth - 64, 560);
  const hasGateway = gateway.x != null;
  const { height, spots } = arrange(hasGateway ? [...nodes, gateway] : nodes, width);
  const spotOf = new Map(nodes.map((node, i) => [node.name, spots[i]]));
  const hub = hasGateway && spots.at(-1);
  const crowded = nodes.length > MOST_LABELLED;
  const routes = nodes.map(node => {
    const [from, to] = [spotOf.get(node.name), node.parent == null ? hub : spotOf.get(node.parent)];
    return to && s('line', { x1: from.x, y1: from.y, x2: to.x, y2: to.y });
  });
  const marks = nodes.toSorted((a, b) => byUrgency(b.state, a.state)).map(node => {
    const { x, y } = spotOf.get(node.name);
    // The list of nodes is the keyboard's way to each of a thousand.
    if (crowded && ['ok', 'waiting'].includes(node.state)) {
      return s('a', { href: nodeLink(node.name), tabindex: '-1' }, s('title', null, node.name), s('circle', { class: `dot ${node.state}`, cx: x, cy: y, r: 3 }));
    }
    return s('a', { href: nodeLink(node.name), 'aria-label': nodeSummary(node, site), class: crowded && 'small' },
      s('title', null, nodeSummary(node, site)),
      s('svg', { x, y }, glyph(node.state), !crowded && s('text', { y: 21 }, node.name.length > 14 ? node.name.slice(0, 13) + '…' : node.name)));
  });
  return s('svg', { class: 'map', role: 'group', 'aria-label': 'Map of the site', style: `aspect-ratio: ${width} / ${Math.round(height)}` },
    s('g', { class: 'routes' }, routes),
    hub && s('svg', { ...hub, class: 'hub' }, s('title', null, 'Gateway'), hubGlyph()),
    marks);
}

const hubGlyph = () => s('path', { class: 'gateway', d: 'M0-9 7.8-4.5v9L0 9-7.8 4.5v-9Z' });

function siteGrid(nodes, site) {
  const zones = [...new Set(nodes.map(node => node.zone))];
  return zones.map(zone => [
    zones.length > 1 && h('h3', null, zone || 'No zone'),
    h('ul.tiles', { style: `--letters: ${Math.min(20, nodes.reduce((most, node) => Math.max(most, node.name.length), source.live ? 9 : 7))}` }, nodes.filter(node => node.zone === zone).map(node =>
      h('li', null, h(`a.${node.state}`, { href: nodeLink(node.name), title: nodeSummary(node, site), 'aria-label': nodeSummary(node, site) },
        mark(node.state),
        h('div', null, h('strong', null, node.name),
          source.live && node.channels.length > 0 && readingTexts(node.channels[0], site).map(text => h('small', null, text)),
          node.parent != null && h('small', null, `via ${node.parent}`)))))),
  ]);
}

function sitePicture(nodes, site) {
  const placed = nodes.filter(node => node.x != null);
  const unplaced = nodes.filter(node => node.x == null);
  const states = URGENCY.map(state => [state, nodes.filter(node => node.state === state).length]).filter(([, number]) => number);
  return [
    placed.length > 0 && siteMap(placed, site),
    unplaced.length > 0 && siteGrid(unplaced, site),
    h('ul.legend', null,
      states.map(([state, number]) => h('li', null, mark(state), `${STATES[state].word} `, h('b', null, NUMBER.format(number)))),
      placed.length > 0 && site.gateway.x != null &&
        h('li', null, s('svg', { class: 'mark', viewBox: '-11 -11 22 22', 'aria-hidden': 'true' }, hubGlyph()), 'Gateway, with the routes to it')),
  ];
}
