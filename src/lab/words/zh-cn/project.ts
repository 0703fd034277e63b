import type * as en from '../project.ts';

export const projectReadme: typeof en.projectReadme = ({ title, lesson, edit, programs: [program] }) => `# ${title}

这是你在 Warren 的 \`${lesson}\` 一课里写的代码，可以对着真正的 RabbitMQ 运行。代码在 ${edit.map((file) => `\`${file}\``).join(' 和 ')} 里，实验的其余部分由 \`warren/\` 扮演。

你需要 Node 24 和 RabbitMQ 4。如果还没有 Broker：

    docker run --rm --name rabbitmq -p 127.0.0.1:5672:5672 -p 127.0.0.1:15672:15672 rabbitmq:4.2-management

然后：

    npm install
    npm start

它会声明实验的队列，发送实验的流量，把每个程序作为一个进程启动，并用英文打印发生的事。等到不再有动静、实验时间到了，或者你按了 Ctrl-C，它会列出每个队列里还剩什么，然后结束。

| 命令 | 作用 |
| --- | --- |
| \`npm start -- --stay\` | 一直运行到 Ctrl-C。其间可以按打印出的进程号 \`kill -9\` 某个程序，或者打开 http://localhost:15672 （用户名和密码都是 guest）。 |
| \`npm start -- --without ${program}\` | 运行实验，但不启动这个程序，直到 Ctrl-C。 |
| \`npm start -- --only ${program}\` | 只运行这个程序。在另一个终端里执行，它就会加入正在运行的实验。 |

## 用你自己的 Broker

\`AMQP_URL\` 会改变实验连接的地址，程序里的 \`amqp://localhost\` 和 \`amqp://mq1\` 这类实验节点的地址也会跟着改。最好用一个空的 vhost：

    rabbitmqctl add_vhost warren
    rabbitmqctl set_permissions -p warren guest '.*' '.*' '.*'
    AMQP_URL=amqp://guest:guest@localhost:5672/warren npm start

如果要用的队列或交换机已经存在，运行会直接停止，不会去碰它们。结束时，它只删除自己创建的那些。

## 与网页上的不同

时间是真实的，30 分钟的延迟就要等 30 分钟，网络快慢也取决于你的网络。这里不会像“检查”那样在每一步让你的代码崩溃。实验里在这里制造不了的故障，比如重启 Broker，会标为已跳过。实验的用户、策略和设置也一样：这个项目不会管理你的 Broker。
`;
