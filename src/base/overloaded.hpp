#pragma once

namespace carom {

/// Joins lambdas into one visitor. With no `auto` among them, a kind that is left out does not compile.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace carom
