// Stands for GCC's pb_ds headers. It only names their containers, which is enough for the many
// solutions that have them from a template and never use one.
#ifndef JUDGE_PB_DS_H
#define JUDGE_PB_DS_H

#include <functional>

namespace __gnu_pbds {

struct null_type {};
struct rb_tree_tag {};
struct splay_tree_tag {};

template <class, class, class, class>
struct null_node_update;

template <class, class, class, class>
struct tree_order_statistics_node_update;

template <class Key, class Value, class Order = std::less<Key>, class Tag = rb_tree_tag,
          template <class, class, class, class> class Update = null_node_update>
class tree;

template <class...>
class gp_hash_table;

template <class...>
class cc_hash_table;

}  // namespace __gnu_pbds

#endif
