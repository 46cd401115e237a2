//! Which of the nodes that a Pod fits on suits it best. The weights are the real scheduler's.

use super::{cluster::Cluster, fit::spread_domains, neighbours::Feeling};
use crate::placement::{Demands, Effect, Node};

/// Of equals, the first wins.
pub fn best<'a>(cluster: &Cluster, pod: &Demands, nodes: &[&'a Node]) -> Option<&'a Node> {
    let neighbours = &cluster.neighbours;
    let own = pod
        .preferences
        .iter()
        .map(|(term, weight)| (cluster.domains(&term.topology_key, &neighbours.members(&term.pods)), *weight));
    let theirs = neighbours.feelings_about(pod, Feeling::Draws).map(|(key, counts)| (cluster.domains(key, counts), 1));
    let company: Vec<_> = own.chain(theirs).collect();
    let spreads = pod.spreads.iter().filter(|spread| !spread.is_required);
    let crowds: Vec<_> = spreads.map(|spread| spread_domains(cluster, pod, spread)).collect();
    let worst_crowd = 1 + crowds.iter().flat_map(|domains| domains.sums.values()).max().unwrap_or(&0);

    let mut scores: Vec<_> = nodes.iter().map(|node| 1.0 - cluster.loads.fullness(node, &pod.footprint)).collect();
    let mut weigh = |weight: f64, merit: &dyn Fn(&Node) -> i64| {
        let merits: Vec<_> = nodes.iter().map(|node| merit(node)).collect();
        let (least, most) = (merits.iter().min().unwrap_or(&0), merits.iter().max().unwrap_or(&0));
        for (score, merit) in scores.iter_mut().zip(&merits) {
            *score += weight * (merit - least) as f64 / (most - least).max(1) as f64;
        }
    };
    weigh(3.0, &|node| -(pod.nodes.untolerated(node, &[Effect::PreferNoSchedule]).count() as i64));
    weigh(2.0, &|node| pod.nodes.liking(node));
    weigh(2.0, &|node| company.iter().map(|(domains, weight)| weight * domains.at(node).unwrap_or(0)).sum());
    weigh(2.0, &|node| -crowds.iter().map(|domains| domains.at(node).unwrap_or(worst_crowd)).sum::<i64>());
    nodes.iter().zip(scores).min_by(|(_, a), (_, b)| b.total_cmp(a)).map(|(node, _)| *node)
}
