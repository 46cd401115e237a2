//! Running counts, node by node, of the Pods that other Pods have a view on.
//!
//! Each distinct selection is counted once and then kept up to date, and is found from a Pod through one label that
//! its members must have. So the work for a Pod does not grow with the number of Pods, or of selections.

use std::{iter::once, sync::Arc};

use coracle_registry::{ObjectKey, Record};
use imbl::{OrdMap, OrdSet};

use crate::{
    placement::{Demands, NodeName, Selection, Term},
    runtime::Index,
};

/// A number for each node. Zeros are left out.
pub type Counts = OrdMap<NodeName, i64>;
type Label = (String, String);

/// How the Pods that are placed feel about one selection.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Feeling {
    /// They must not be near it. The counts are of Pods.
    Bars,
    /// They would like to be near it, or not. The counts are weights.
    Draws,
}

#[derive(Clone, Default)]
struct Group {
    followers: usize,
    /// Each member has one of these labels. `None` stands for any Pod.
    anchors: Vec<Option<Label>>,
    members: Counts,
    feelings: OrdMap<(Feeling, String), Counts>,
}

#[derive(Clone, Default)]
pub struct Neighbours {
    placed: OrdMap<ObjectKey, (NodeName, Arc<Demands>)>,
    by_label: Index<Label>,
    by_priority: OrdSet<(NodeName, i64, Option<ObjectKey>)>,
    groups: OrdMap<Selection, Group>,
    by_anchor: OrdMap<Option<Label>, OrdSet<Selection>>,
    namespaces: OrdMap<String, Record>,
}

impl Neighbours {
    /// Keeps count of the selections that a Pod has a view on, until it is unfollowed.
    pub fn follow(&mut self, pod: &Demands) {
        for selection in pod.selections() {
            if let Some(group) = self.groups.get_mut(selection) {
                group.followers += 1;
                continue;
            }
            let anchors = self.rarest_anchors(selection);
            for anchor in &anchors {
                self.by_anchor.entry(anchor.clone()).or_default().insert(selection.clone());
            }
            let members = self.count(selection, &anchors);
            self.groups.insert(selection.clone(), Group { followers: 1, anchors, members, feelings: OrdMap::new() });
        }
    }

    pub fn unfollow(&mut self, pod: &Demands) {
        for selection in pod.selections() {
            let Some(group) = self.groups.get_mut(selection) else { continue };
            group.followers -= 1;
            if group.followers > 0 {
                continue;
            }
            for anchor in self.groups.remove(selection).into_iter().flat_map(|group| group.anchors) {
                if self.by_anchor.get_mut(&anchor).is_some_and(|all| all.remove(selection).is_some() && all.is_empty())
                {
                    self.by_anchor.remove(&anchor);
                }
            }
        }
    }

    pub fn place(&mut self, pod: &Arc<Demands>, node: &NodeName) {
        self.follow(pod);
        self.remove(&pod.key);
        self.placed.insert(pod.key.clone(), (node.clone(), pod.clone()));
        self.by_priority.insert((node.clone(), pod.priority, Some(pod.key.clone())));
        labels(pod).for_each(|label| self.by_label.insert(label, pod.key.clone()));
        self.tally(pod, node, 1);
    }

    pub fn remove(&mut self, key: &ObjectKey) {
        let Some((node, pod)) = self.placed.remove(key) else { return };
        self.tally(&pod, &node, -1);
        labels(&pod).for_each(|label| self.by_label.remove(&label, key));
        self.by_priority.remove(&(node, pod.priority, Some(key.clone())));
        self.unfollow(&pod);
    }

    /// Notes a namespace's labels, and tells whether any selection reads them.
    pub fn set_namespace(&mut self, name: &str, namespace: Option<&Record>) -> bool {
        let before = match namespace {
            Some(namespace) => self.namespaces.insert(name.into(), namespace.clone()),
            None => self.namespaces.remove(name),
        };
        if before.iter().flat_map(Record::labels).eq(namespace.into_iter().flat_map(Record::labels)) {
            return false;
        }
        let readers = self.groups.iter().filter(|(selection, _)| selection.reads_namespaces());
        let recount = |(selection, group): (&Selection, &Group)| {
            (selection.clone(), Group { members: self.count(selection, &group.anchors), ..group.clone() })
        };
        let recounted: Vec<_> = readers.map(recount).collect();
        let is_read = !recounted.is_empty();
        self.groups.extend(recounted);
        is_read
    }

    /// The Pods on a node with less than a priority, lowest first.
    pub fn below(&self, node: &NodeName, priority: i64) -> impl Iterator<Item = &Arc<Demands>> {
        let lower = self.by_priority.range((node.clone(), i64::MIN, None)..(node.clone(), priority, None));
        lower.filter_map(|(_, _, key)| self.placed.get(key.as_ref()?)).map(|(_, pod)| pod)
    }

    /// Where the Pods of a followed selection are.
    pub fn members(&self, selection: &Selection) -> Counts {
        self.groups.get(selection).map(|group| group.members.clone()).unwrap_or_default()
    }

    /// Where the Pods are that have a feeling about a Pod, for each topology key.
    pub fn feelings_about(&self, pod: &Demands, feeling: Feeling) -> impl Iterator<Item = (&str, &Counts)> {
        let groups = self.selections_of(pod).filter_map(|selection| self.groups.get(selection));
        let feelings = groups.flat_map(|group| &group.feelings).filter(move |((felt, _), _)| *felt == feeling);
        feelings.map(|((_, topology_key), counts)| (topology_key.as_str(), counts))
    }

    pub fn holds(&self, selection: &Selection, pod: &Demands) -> bool {
        selection.holds(pod, |key| self.namespaces.get(pod.key.namespace())?.label(key))
    }

    fn selections_of(&self, pod: &Demands) -> impl Iterator<Item = &Selection> {
        let anchored = labels(pod).map(Some).chain(once(None)).filter_map(|anchor| self.by_anchor.get(&anchor));
        anchored.flatten().filter(|selection| self.holds(selection, pod))
    }

    fn tally(&mut self, pod: &Demands, node: &NodeName, sign: i64) {
        for selection in self.selections_of(pod).cloned().collect::<Vec<_>>() {
            add(&mut self.groups.entry(selection).or_default().members, node, sign);
        }
        let mut feel = |term: &Term, feeling, weight| {
            let feelings = &mut self.groups.entry(term.pods.clone()).or_default().feelings;
            add(feelings.entry((feeling, term.topology_key.clone())).or_default(), node, sign * weight);
        };
        pod.anti_affinity.iter().for_each(|term| feel(term, Feeling::Bars, 1));
        pod.affinity.iter().for_each(|term| feel(term, Feeling::Draws, 1));
        pod.preferences.iter().for_each(|(term, weight)| feel(term, Feeling::Draws, *weight));
    }

    fn rarest_anchors(&self, selection: &Selection) -> Vec<Option<Label>> {
        let choices = selection.required_labels().map(|(key, values)| {
            OrdSet::<Label>::from_iter(values.iter().map(|value| (key.to_owned(), value.clone())))
        });
        let rarest = choices.min_by_key(|labels| labels.iter().map(|label| self.by_label.count(label)).sum::<usize>());
        rarest.map_or(vec![None], |labels| labels.into_iter().map(Some).collect())
    }

    fn count(&self, selection: &Selection, anchors: &[Option<Label>]) -> Counts {
        let candidates: Vec<_> = match anchors {
            [None] => self.placed.keys().collect(),
            _ => anchors.iter().flatten().flat_map(|label| self.by_label.get(label)).collect(),
        };
        let mut counts = Counts::new();
        let placed = candidates.into_iter().filter_map(|key| self.placed.get(key));
        placed.filter(|(_, pod)| self.holds(selection, pod)).for_each(|(node, _)| add(&mut counts, node, 1));
        counts
    }
}

fn labels(pod: &Demands) -> impl Iterator<Item = Label> {
    pod.labels.iter().map(|(key, value)| (key.clone(), value.clone()))
}

fn add(counts: &mut Counts, node: &NodeName, amount: i64) {
    let count = counts.entry(node.clone()).or_default();
    *count += amount;
    if *count == 0 {
        counts.remove(node);
    }
}
