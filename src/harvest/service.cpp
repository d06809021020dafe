#include "harvest/service.hpp"

namespace roomlab::harvest {

void Api::ask(const Parameters& parameters, const Reader& read) {
  constexpr std::size_t kLargestReply = 32 << 20;
  with_retries(network_, [&] {
    pacer_.wait_for_turn();
    const Reply reply = connection_.get(with_parameters(endpoint_, parameters), kLargestReply);
    const auto babble = [&] {
      return Transient("its reply is not the JSON that it should be", reply.retry_after);
    };
    try {
      const Json document = Json::parse(reply.body);
      if (is_too_deep(document)) throw babble();
      read(document, reply.retry_after);
    } catch (const Json::exception&) {
      throw babble();
    }
  });
}

std::string text_at(const Json& document, const char* pointer) {
  const Json::json_pointer place(pointer);
  if (!document.contains(place) || document[place].is_null()) return "";
  return document[place].is_string() ? document[place].get<std::string>() : document[place].dump();
}

}  // namespace roomlab::harvest
