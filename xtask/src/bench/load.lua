-- The wrk script behind every load. wrk.rs gives its arguments and reads its last line.

local threads = 0

function setup(thread)
  thread:set("id", threads)
  threads = threads + 1
end

function init(args)
  local token, method, path, content_type, body, pods, shards, round = unpack(args)
  local headers = { Authorization = "Bearer " .. token, ["Content-Type"] = content_type }
  local prefix = round .. "-" .. id .. "-"
  -- Threads start far apart, so that they seldom write to the same Pod at once.
  local number = id * math.floor(pods / 4)
  local values = {}

  function request()
    number = number + 1
    values.pod, values.shard, values.unique = number % pods, number % shards, prefix .. number
    local filled = body ~= "" and body:gsub("<(%l+)>", values) or nil
    return wrk.format(method, (path:gsub("<(%l+)>", values)), headers, filled)
  end
end

function done(summary)
  local errors = summary.errors
  print(string.format('{"answers": %d, "microseconds": %d, "refusals": %d, "failures": %d}',
    summary.requests, summary.duration, errors.status, errors.connect + errors.read + errors.write + errors.timeout))
end
