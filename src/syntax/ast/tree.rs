//! The [`Tree`] and [`TreeMut`] traits, which walk, compare and dump any node or list of nodes.

use super::compare::{self, Likeness};
use super::node::sealed::{Roots, RootsMut};
use super::{Descendants, Node, NodeMut, ValueForm, Visitor, VisitorMut, outline, visit};

/// Anything that holds nodes: a node, an enum of nodes, or an `Option`, `Box` or list of trees.
///
/// ```
/// use unrealscript::ast::{File, Node, Tree};
///
/// let file: File = "class Lamp; var enum EMode { MODE_Off, MODE_On } Mode;".parse()?;
/// let values = file.descendants().filter(|node| matches!(node, Node::EnumValue(_)));
/// assert_eq!(values.count(), 2);
/// # Ok::<(), unrealscript::Error>(())
/// ```
pub trait Tree: Roots {
    /// Calls the visitor for every node, parents before children, in text order.
    fn walk<'a>(&'a self, visitor: &mut impl Visitor<'a>) {
        self.roots(&mut visit::each(visitor, 0));
    }

    /// Every node, the outermost too, parents before children, in text order.
    fn descendants(&self) -> Descendants<'_> {
        Descendants::new(roots_of(self))
    }

    /// Whether two trees are structurally equal. Unlike `==`, this ignores spans, ordinals, the
    /// spelling of default values, the layout of comments, and [`Junk`](super::Junk).
    ///
    /// ```
    /// use unrealscript::ast::{Expr, Tree};
    ///
    /// let (tight, wide): (Expr, Expr) = ("A+0x10".parse()?, "A + 16".parse()?);
    /// assert!(tight.same_as(&wide) && tight != wide);
    /// # Ok::<(), unrealscript::Error>(())
    /// ```
    fn same_as(&self, other: &Self) -> bool {
        compare::difference(roots_of(self), roots_of(other), Likeness::Exact).is_none()
    }

    /// The tree as text, one indented line per node. The format is for people, and may change.
    fn outline(&self) -> String {
        outline::of(self, true)
    }

    /// The tree as text for a snapshot test. It has no spans, so it does not change with the layout
    /// of the source. Later releases keep the format, and only add lines for new syntax.
    ///
    /// ```
    /// use unrealscript::ast::{Expr, Tree};
    ///
    /// let sum: Expr = "Watts  +  0x10".parse()?;
    /// assert_eq!(sum.dump(), "Binary +\n  left: Ident Watts\n  right: Literal int 16\n");
    /// # Ok::<(), unrealscript::Error>(())
    /// ```
    fn dump(&self) -> String {
        outline::of(self, false)
    }
}

impl<T: Roots + ?Sized> Tree for T {}

/// A [`Tree`] that can be changed.
///
/// ```
/// use unrealscript::ast::{Expr, NodeMut, TreeMut, Walk};
/// use unrealscript::{Dialect, ToSource};
///
/// let mut cost: Expr = "Watts * Hours".parse()?;
/// let both: Expr = "Day + Night".parse()?;
/// cost.walk_mut(&mut |node: NodeMut<'_>| match node {
///     NodeMut::Expr(place) if place.as_ident().is_some_and(|word| word.text == "Hours") => {
///         *place = both.clone();
///         Walk::Skip
///     }
///     _ => Walk::Children,
/// });
/// assert_eq!(cost.to_source(Dialect::Ue2)?, "Watts * (Day + Night)");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait TreeMut: Tree + RootsMut {
    /// Calls the visitor for every node, parents before children, in text order. If the visitor
    /// changes a node, the walk continues with the new children.
    fn walk_mut(&mut self, visitor: &mut impl VisitorMut) {
        let mut roots = Vec::new();
        self.roots_mut(&mut roots);
        visit::walk_mut(roots, visitor);
    }
}

impl<T: Tree + RootsMut + ?Sized> TreeMut for T {}

/// The outermost nodes.
pub(crate) fn roots_of<T: Tree + ?Sized>(tree: &T) -> Vec<Node<'_>> {
    let mut roots = Vec::new();
    tree.roots(&mut |node| roots.push(node));
    roots
}

/// The roots of a list or an `Option` are the roots of its items.
macro_rules! roots_of_items {
    ($($items:ty),*) => {$(
        impl<T: Roots> Roots for $items {
            fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
                self.iter().for_each(|item| item.roots(found));
            }
        }

        impl<T: RootsMut> RootsMut for $items {
            fn roots_mut<'a>(&'a mut self, found: &mut Vec<NodeMut<'a>>) {
                self.iter_mut().for_each(|item| item.roots_mut(found));
            }
        }
    )*};
}

roots_of_items!([T], Vec<T>, Option<T>);

impl<T: Roots + ?Sized> Roots for Box<T> {
    fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
        (**self).roots(found);
    }
}

impl Roots for ValueForm {
    fn roots<'a>(&'a self, found: &mut impl FnMut(Node<'a>)) {
        match self {
            Self::Struct(members) => members.roots(found),
            Self::List(elements) => elements.roots(found),
            Self::Literal(_) | Self::Text | Self::Macro | Self::Empty => {}
        }
    }
}

impl<T: RootsMut + ?Sized> RootsMut for Box<T> {
    fn roots_mut<'a>(&'a mut self, found: &mut Vec<NodeMut<'a>>) {
        (**self).roots_mut(found);
    }
}

impl RootsMut for ValueForm {
    fn roots_mut<'a>(&'a mut self, found: &mut Vec<NodeMut<'a>>) {
        match self {
            Self::Struct(members) => members.roots_mut(found),
            Self::List(elements) => elements.roots_mut(found),
            Self::Literal(_) | Self::Text | Self::Macro | Self::Empty => {}
        }
    }
}
