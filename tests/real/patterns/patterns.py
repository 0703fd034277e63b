"""The seven patterns of RabbitMQ's tutorials on pika. Each prints what arrived."""
import os

import pika

parameters = pika.URLParameters(os.environ["AMQP_URL"])
sender, receiver = pika.BlockingConnection(parameters), pika.BlockingConnection(parameters)
out, incoming = sender.channel(), receiver.channel()
out.confirm_delivery()


def take(queue, count, channel=incoming):
    deliveries = channel.consume(queue, inactivity_timeout=30)
    taken = []
    for _ in range(count):
        method, properties, body = next(deliveries)
        channel.basic_ack(method.delivery_tag)
        taken.append((body.decode(), properties))
    channel.cancel()
    return taken


def report(pattern, queue, count):
    bodies = [body for body, _ in take(queue, count)]
    print(pattern, *bodies, "left", incoming.queue_declare(queue, passive=True).method.message_count)


out.queue_declare("hello")
out.basic_publish("", "hello", "hi")
report("hello", "hello", 1)

out.queue_declare("tasks", durable=True, arguments={"x-queue-type": "quorum"})
incoming.basic_qos(prefetch_count=1)
for task in "abc":
    out.basic_publish("", "tasks", task, pika.BasicProperties(delivery_mode=2))
report("work", "tasks", 3)

for kind, binding, count in [("fanout", "", 3), ("direct", "disk.full", 1), ("topic", "disk.*", 2)]:
    incoming.exchange_declare(kind, kind)
    own = incoming.queue_declare("", exclusive=True).method.queue
    incoming.queue_bind(own, kind, binding)
    for key in ["disk.full", "cpu.hot", "disk.slow"]:
        out.basic_publish(kind, key, key)
    report(kind, own, count)

incoming.queue_declare("doubler")
replies = out.queue_declare("", exclusive=True).method.queue
out.basic_publish("", "doubler", "21", pika.BasicProperties(reply_to=replies, correlation_id="c1"))
[(body, asked)] = take("doubler", 1)
incoming.basic_publish("", asked.reply_to, str(2 * int(body)), pika.BasicProperties(correlation_id=asked.correlation_id))
[(body, answered)] = take(replies, 1, out)
print("rpc", answered.correlation_id, body)

out.queue_declare("full", arguments={"x-max-length": 0, "x-overflow": "reject-publish"})
try:
    out.basic_publish("", "full", "one too many")
except pika.exceptions.NackError:
    print("confirms nack")

sender.close()
receiver.close()
