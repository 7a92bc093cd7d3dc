//! Sets of vertices that can be joined.

pub struct DisjointSets {
    parents: Vec<usize>,
}

impl DisjointSets {
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// The member that stands for the set.
    pub fn find(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }

    /// The set of `into` keeps its representative. False if the two were one set already.
    pub fn join(&mut self, member: usize, into: usize) -> bool {
        let from = self.find(member);
        let into = self.find(into);
        self.parents[from] = into;
        from != into
    }
}
