#include "server/render/mustache.h"

#include <kainjow/mustache.hpp>
#include <memory>
#include <mutex>

using kainjow::mustache::data;
using Engine = kainjow::mustache::mustache;

/* An engine serves one thread at a time, so each template keeps those that are idle. */
struct Mustache {
    std::string text;
    bool html;
    std::mutex lock;
    std::vector<std::unique_ptr<Engine>> idle;
};

// NOLINTNEXTLINE(misc-no-recursion): a model is a shallow tree that this program built.
static data convert(const json_t *json)
{
    auto *value = const_cast<json_t *>(json);
    if (json_is_object(json)) {
        data object;
        for (void *at = json_object_iter(value); at; at = json_object_iter_next(value, at))
            object.set(json_object_iter_key(at), convert(json_object_iter_value(at)));
        return object;
    }
    if (json_is_array(json)) {
        data list{data::type::list};
        for (size_t i = 0; i < json_array_size(json); i++)
            list.push_back(convert(json_array_get(json, i)));
        return list;
    }
    if (json_is_integer(json))
        return std::to_string(json_integer_value(json));
    if (json_string_length(json) > 0)
        return json_string_value(json);
    return json_is_true(json);
}

Mustache *mustache_new(const char *text, bool html, char **fault)
{
    const Engine trial(text);
    if (trial.is_valid())
        return new Mustache{.text = text, .html = html, .lock = {}, .idle = {}};
    *fault = g_strdup(trial.error_message().c_str());
    return nullptr;
}

void mustache_free(Mustache *mustache)
{
    delete mustache;
}

static std::unique_ptr<Engine> borrow(Mustache *mustache)
{
    const std::scoped_lock guard(mustache->lock);
    if (mustache->idle.empty()) {
        auto made = std::make_unique<Engine>(mustache->text);
        if (!mustache->html)
            made->set_custom_escape([](const std::string &text) { return text; });
        return made;
    }
    auto engine = std::move(mustache->idle.back());
    mustache->idle.pop_back();
    return engine;
}

char *mustache_render(Mustache *mustache, const json_t *model)
{
    auto engine = borrow(mustache);
    GString *out = g_string_new(nullptr);
    const Engine::render_handler append = [out](const std::string &part) {
        g_string_append_len(out, part.data(), static_cast<gssize>(part.size()));
    };
    engine->render(convert(model), append);
    const std::scoped_lock guard(mustache->lock);
    mustache->idle.push_back(std::move(engine));
    return g_string_free(out, FALSE);
}
