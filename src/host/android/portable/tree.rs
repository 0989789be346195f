//! Slint's accessible elements as an AccessKit tree. Slint has no such tree of its own on Android.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use accesskit::{Action, Live, Node, NodeId, Rect, Role, Toggled, TreeId, TreeInfo, TreeUpdate};
use i_slint_core::accessibility::{AccessibilityAction, AccessibleStringProperty as Property};
use i_slint_core::item_tree::{ItemRc, ItemWeak};
use i_slint_core::items::{AccessibleRole, Flickable};
use i_slint_core::lengths::LogicalLength;
use i_slint_core::window::WindowInner;

const ROOT: NodeId = NodeId(0);
/// The `accessible-id` of a dialog's card. While there is one, what lies behind it is left out.
const DIALOG: &str = "dialog";
/// The share of a list's height that one scroll moves it by.
const PAGE: f32 = 0.75;

/// The items behind the nodes that were last sent.
#[derive(Default)]
pub struct Tree {
    items: HashMap<NodeId, ItemWeak>,
    nodes: Vec<(NodeId, Node)>,
    dialog: Option<NodeId>,
    scale: f64,
}

fn children(item: &ItemRc) -> impl Iterator<Item = ItemRc> {
    std::iter::successors(item.first_child(), ItemRc::next_sibling)
}

fn read(item: &ItemRc, property: Property) -> String {
    item.accessible_string_property(property).unwrap_or_default().into()
}

/// The same for as long as the item lives, so that the reader keeps its place.
fn id_of(item: &ItemRc) -> NodeId {
    let mut hasher = DefaultHasher::new();
    (std::ptr::from_ref(&**item.item_tree()), item.index()).hash(&mut hasher);
    NodeId(hasher.finish())
}

impl Tree {
    pub fn build(&mut self, window: &slint::Window) -> TreeUpdate {
        WindowInner::from_pub(window).ensure_tree_instantiated();
        *self = Tree { scale: window.scale_factor().into(), ..Tree::default() };
        let whole = Rect::new(0.0, 0.0, window.size().width.into(), window.size().height.into());
        let top = self.add_children(&ItemRc::new_root(WindowInner::from_pub(window).component()), whole);
        // A hidden node hides all that is below it.
        let is_behind =
            |id: &NodeId| self.dialog.is_some_and(|dialog| dialog != *id) && top.iter().any(|it| it.0 == *id);
        let behind = self.nodes.iter_mut().filter(|(id, node)| is_behind(id) && node.live() == Some(Live::Off));
        behind.for_each(|(_, node)| node.set_hidden());
        let mut root = Node::new(Role::Window);
        root.set_bounds(whole);
        root.set_children(top.into_iter().map(|(id, _)| id).collect::<Vec<_>>());
        self.nodes.push((ROOT, root));
        let nodes = std::mem::take(&mut self.nodes);
        TreeUpdate { nodes, tree: Some(TreeInfo::new(ROOT)), tree_id: TreeId::ROOT, focus: ROOT }
    }

    /// Gives the nodes that are nearest below `item`, in reading order, with their bounds.
    fn add_children(&mut self, item: &ItemRc, view: Rect) -> Vec<(NodeId, Rect)> {
        let mut found = Vec::new();
        for child in children(item) {
            let (scrolls, bounds) = (child.downcast::<Flickable>().is_some(), self.bounds(&child).intersect(view));
            if !scrolls && !child.is_accessible() {
                found.extend(self.add_children(&child, view));
            } else if !bounds.is_empty() && child.is_visible() {
                found.extend(self.add(&child, bounds, if scrolls { bounds } else { view }).map(|id| (id, bounds)));
            }
        }
        found.sort_by(|(_, one), (_, other)| one.y0.total_cmp(&other.y0).then(one.x0.total_cmp(&other.x0)));
        found
    }

    fn add(&mut self, item: &ItemRc, bounds: Rect, view: Rect) -> Option<NodeId> {
        let (id, mut node) = (id_of(item), describe(item)?);
        if item.is_accessible() && read(item, Property::Id) == DIALOG {
            node.set_role(Role::Dialog);
            node.set_live(Live::Polite);
            self.dialog = Some(id);
        }
        node.set_bounds(bounds);
        node.set_children(self.add_children(item, view).into_iter().map(|(id, _)| id).collect::<Vec<_>>());
        self.items.insert(id, item.downgrade());
        self.nodes.push((id, node));
        Some(id)
    }

    fn bounds(&self, item: &ItemRc) -> Rect {
        let (size, corner) = (item.geometry().size, item.map_to_window(item.geometry().origin));
        let edges = [corner.x, corner.y, corner.x + size.width, corner.y + size.height];
        let [left, top, right, bottom] = edges.map(|edge| (f64::from(edge) * self.scale).round());
        Rect::new(left, top, right, bottom)
    }

    pub fn act(&self, id: NodeId, action: Action) {
        let Some(item) = self.items.get(&id).and_then(ItemWeak::upgrade) else { return };
        match (action, item.downcast::<Flickable>()) {
            (Action::Click, _) => item.accessible_action(&AccessibilityAction::Default),
            (Action::ScrollDown | Action::ScrollUp, Some(list)) => {
                let (offset, most) = scroll_of(&item).unwrap_or_default();
                let step = PAGE * item.geometry().height() * if action == Action::ScrollDown { 1.0 } else { -1.0 };
                list.as_pin_ref().content_y.set(LogicalLength::new(-(offset + step).clamp(0.0, most)));
            }
            _ => {}
        }
    }
}

/// How far a list has scrolled, and how far it can.
fn scroll_of(item: &ItemRc) -> Option<(f32, f32)> {
    let list = item.downcast::<Flickable>()?;
    let list = list.as_pin_ref();
    Some((-list.content_y().get(), (list.content_height().get() - item.geometry().height()).max(0.0)))
}

/// `None` for what has nothing to say.
fn describe(item: &ItemRc) -> Option<Node> {
    if let Some((offset, most)) = scroll_of(item) {
        let mut node = Node::new(Role::ScrollView);
        node.set_scroll_y(offset.into());
        node.set_scroll_y_max(most.into());
        let ways = [(offset > 0.5, Action::ScrollUp), (offset < most - 0.5, Action::ScrollDown)];
        ways.into_iter().filter(|&(is_open, _)| is_open).for_each(|(_, action)| node.add_action(action));
        node.set_live(Live::Off);
        return Some(node);
    }

    // Android reads only one text for a node.
    let parts = [Property::Label, Property::Value, Property::Description].map(|property| read(item, property));
    let words =
        parts.iter().map(|part| part.as_str()).filter(|part| !part.trim().is_empty()).collect::<Vec<_>>().join(", ");
    let mut node = Node::new(match item.accessible_role() {
        AccessibleRole::Button => Role::Button,
        AccessibleRole::Groupbox | AccessibleRole::List => Role::Group,
        // A phone types in a dialog of its own, which a button over the field opens.
        AccessibleRole::TextInput => return None,
        _ if words.is_empty() && read(item, Property::LiveRegion) != "polite" => return None,
        _ => Role::Label,
    });
    if node.role() == Role::Label {
        node.set_value(words)
    } else {
        node.set_label(words)
    }
    if node.role() == Role::Button {
        node.add_action(Action::Click);
    }
    if read(item, Property::Enabled) == "false" {
        node.set_disabled();
    }
    let is_checked = read(item, Property::Checked) == "true";
    if is_checked || read(item, Property::Checkable) == "true" {
        node.set_toggled(Toggled::from(is_checked));
    }
    node.set_live(if read(item, Property::LiveRegion) == "polite" { Live::Polite } else { Live::Off });
    Some(node)
}
