import campaigns.ids
import campaigns.models.group
import campaigns.models.story
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Campaign',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('name', models.CharField(max_length=120)),
                ('system', models.CharField(max_length=40)),
                ('description', models.TextField(blank=True)),
                ('language', models.CharField(choices=[('en', 'English'), ('es', 'Español')], default='en', max_length=8)),
                ('public', models.BooleanField(default=False)),
                ('archived', models.BooleanField(default=False)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('options', models.JSONField(blank=True, default=dict)),
                ('npc_numbers', models.BooleanField(default=False, help_text="Players see NPCs' numbers.")),
                ('first_steps', models.BooleanField(default=True, help_text='The GM is shown what to do next.')),
                ('revision', models.BigIntegerField(default=0, help_text='Of the last write; see locking.py.')),
                ('clock_seconds', models.BigIntegerField(default=0)),
                ('clock_since', models.DateTimeField(default=django.utils.timezone.now)),
                ('clock_speed', models.PositiveIntegerField(default=1)),
                ('clock_running', models.BooleanField(default=True)),
            ],
        ),
        migrations.CreateModel(
            name='Pulse',
            fields=[
                ('sweep', models.CharField(max_length=40, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('role', models.CharField(choices=[('gm', 'GM'), ('player', 'Player'), ('spectator', 'Spectator')], max_length=12)),
                ('joined', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='members', to='campaigns.campaign')),
                ('user', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='memberships', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Persona',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12)),
                ('name', models.CharField(max_length=80)),
                ('npc', models.BooleanField(default=False)),
                ('hidden', models.BooleanField(default=False, help_text='Players do not know that it exists.')),
                ('description', models.TextField(blank=True, help_text='Plain text.')),
                ('portrait', models.FileField(blank=True, upload_to='portraits')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='personas', to='campaigns.campaign')),
                ('player', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='personas', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['npc', 'name', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='Loan',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('owner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='loans', to='campaigns.member')),
                ('persona', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='loan', to='campaigns.persona')),
            ],
        ),
        migrations.CreateModel(
            name='Invitation',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('secret', models.CharField(default=campaigns.models.group.new_secret, editable=False, max_length=24, unique=True)),
                ('role', models.CharField(choices=[('gm', 'GM'), ('player', 'Player'), ('spectator', 'Spectator')], max_length=12)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='invitations', to='campaigns.campaign')),
                ('persona', models.ForeignKey(blank=True, help_text='Whoever accepts plays this character.', null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.persona')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Post',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('body', models.TextField(blank=True, help_text='Clean HTML.')),
                ('notes', models.TextField(blank=True, help_text='Plain text, out of character.')),
                ('folded', campaigns.models.story.SearchField(blank=True, editable=False)),
                ('private', models.BooleanField(default=False, help_text='For the GM, author and recipients.')),
                ('addressed', models.BooleanField(default=False, help_text='Private by choice, and not just to cover a hidden card.')),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('edited', models.DateTimeField(blank=True, null=True)),
                ('deleted', models.BooleanField(default=False, help_text='Its text is gone; its cards stay.')),
                ('revision', models.BigIntegerField(default=0, help_text='Moves when it or its cards change.')),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='posts', to=settings.AUTH_USER_MODEL)),
                ('persona', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='posts', to='campaigns.persona')),
                ('recipients', models.ManyToManyField(blank=True, related_name='received', to='campaigns.persona')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12)),
                ('file', models.FileField(upload_to='pictures')),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='pictures', to='campaigns.campaign')),
                ('uploader', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('posts', models.ManyToManyField(blank=True, related_name='pictures', to='campaigns.post')),
            ],
        ),
        migrations.CreateModel(
            name='Card',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('action', models.CharField(blank=True, help_text='The key of its action, if any.', max_length=40)),
                ('events', models.JSONField(default=list)),
                ('audience', models.CharField(choices=[('open', 'Everyone'), ('shared', 'The GM and the roller'), ('gm', 'The GM alone')], default='open', max_length=8)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('automatic', models.BooleanField(default=False)),
                ('amendable', models.BooleanField(default=False, help_text="Its rolls' offers still stand.")),
                ('undone', models.BooleanField(default=False)),
                ('corrected', models.BooleanField(default=False)),
                ('reason', models.CharField(blank=True, help_text='Why it was undone or corrected.', max_length=300)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='cards', to='campaigns.campaign')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('involves', models.ManyToManyField(blank=True, related_name='cards', to='campaigns.persona')),
                ('roller', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.persona')),
                ('post', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='cards', to='campaigns.post')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Receipt',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=64)),
                ('result', models.CharField(blank=True, max_length=40)),
                ('created', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
        ),
        migrations.CreateModel(
            name='Roll',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('revision', models.BigIntegerField(default=0, help_text='Moves when it is voided or revealed.')),
                ('thrown', models.JSONField(help_text='A rules.events.Roll: faces, target and modifiers.')),
                ('purpose', models.CharField(max_length=40)),
                ('success', models.BooleanField(blank=True, null=True)),
                ('rule', models.CharField(blank=True, max_length=20)),
                ('fight', models.CharField(blank=True, max_length=12)),
                ('round', models.PositiveIntegerField(blank=True, null=True)),
                ('hidden', models.BooleanField(default=False, help_text="The GM's alone, whoever sees its card.")),
                ('automatic', models.BooleanField(default=False)),
                ('imported', models.BooleanField(default=False)),
                ('voided', models.DateTimeField(blank=True, null=True)),
                ('void_kind', models.CharField(blank=True, help_text='See rolls.VOID_KINDS.', max_length=12)),
                ('void_reason', models.CharField(blank=True, max_length=300)),
                ('campaign', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='rolls', to='campaigns.campaign')),
                ('card', models.ForeignKey(on_delete=django.db.models.deletion.RESTRICT, related_name='rolls', to='campaigns.card')),
                ('persona', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.persona')),
                ('superseded_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.RESTRICT, related_name='+', to='campaigns.roll')),
                ('user', models.ForeignKey(blank=True, help_text="Whose dice they were: the persona's player then, or whoever rolled.", null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('voided_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Scene',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('title', models.CharField(max_length=160)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('closed', models.BooleanField(default=False)),
                ('limited', models.BooleanField(default=False, help_text='Only the GM and its cast see it.')),
                ('pinned', models.BooleanField(default=False)),
                ('position', models.PositiveIntegerField(default=0, help_text='In the list; ties go by age.')),
                ('gm_notes', models.TextField(blank=True, help_text='Plain text, for the GM alone.')),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='scenes', to='campaigns.campaign')),
                ('cast', models.ManyToManyField(blank=True, related_name='scenes', to='campaigns.persona')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='ReadMark',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('up_to', models.BigIntegerField(help_text='The primary key of the last post read.')),
                ('user', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('scene', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.scene')),
            ],
        ),
        migrations.AddField(
            model_name='post',
            name='scene',
            field=models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='posts', to='campaigns.scene'),
        ),
        migrations.CreateModel(
            name='Version',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('body', models.TextField(blank=True, help_text='Clean HTML.')),
                ('notes', models.TextField(blank=True)),
                ('replaced', models.DateTimeField(default=django.utils.timezone.now)),
                ('sealed', models.BooleanField(default=False, help_text="For the GM and the author: the post's readers have changed since.")),
                ('post', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='versions', to='campaigns.post')),
                ('replaced_by', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'ordering': ['-pk'],
            },
        ),
        migrations.CreateModel(
            name='Wait',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('source', models.CharField(help_text='Who keeps it up to date: a fight, say.', max_length=40)),
                ('key', models.CharField(help_text='The same for as long as it is the same wait.', max_length=120)),
                ('kind', models.CharField(choices=[('turn', 'Your turn'), ('question', 'A choice to make'), ('test', 'A test to roll'), ('approval', 'Waiting for your approval'), ('returned', 'Your order came back'), ('alert', 'Something for you to rule on'), ('fight', 'The fight needs you')], max_length=12)),
                ('url', models.CharField(max_length=200)),
                ('since', models.DateTimeField(default=django.utils.timezone.now)),
                ('until', models.DateTimeField(blank=True, null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='waits', to='campaigns.campaign')),
                ('persona', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.persona')),
                ('scene', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.scene')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='waits', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Notice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(help_text='news/items.py words each.', max_length=20)),
                ('url', models.CharField(max_length=200)),
                ('created', models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ('due', models.DateTimeField(blank=True, db_index=True, default=django.utils.timezone.now, help_text='When to try next. Empty once it is sent or given up.', null=True)),
                ('failures', models.PositiveSmallIntegerField(default=0)),
                ('sent', models.DateTimeField(blank=True, null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notices', to='campaigns.campaign')),
                ('card', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.card')),
                ('user', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='notices', to=settings.AUTH_USER_MODEL)),
                ('post', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.post')),
                ('wait', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.wait')),
            ],
        ),
        migrations.CreateModel(
            name='Webhook',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('path', models.CharField(help_text='Its id and secret token.', max_length=200)),
                ('ready', models.DateTimeField(default=django.utils.timezone.now, help_text='Nothing is sent before this.')),
                ('gone', models.BooleanField(default=False, help_text='Discord no longer knows it.')),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='webhook', to='campaigns.campaign')),
            ],
        ),
        migrations.AddConstraint(
            model_name='member',
            constraint=models.UniqueConstraint(fields=('campaign', 'user'), name='one_membership'),
        ),
        migrations.AddConstraint(
            model_name='persona',
            constraint=models.UniqueConstraint(fields=('campaign', 'uid'), name='one_persona_uid'),
        ),
        migrations.AddConstraint(
            model_name='picture',
            constraint=models.UniqueConstraint(fields=('campaign', 'uid'), name='one_picture_uid'),
        ),
        migrations.AddConstraint(
            model_name='receipt',
            constraint=models.UniqueConstraint(fields=('campaign', 'key'), name='one_receipt'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(fields=['campaign', 'id'], name='campaigns_r_campaig_7fc7a1_idx'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(fields=['campaign', 'revision', 'id'], name='campaigns_r_campaig_1ed129_idx'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(fields=['campaign', 'round', 'id'], name='campaigns_r_campaig_7ac2e9_idx'),
        ),
        migrations.AddIndex(
            model_name='roll',
            index=models.Index(fields=['campaign', 'fight', 'revision', 'id'], name='campaigns_r_campaig_566e94_idx'),
        ),
        migrations.AddConstraint(
            model_name='readmark',
            constraint=models.UniqueConstraint(fields=('user', 'scene'), name='one_read_mark'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['scene', 'id'], name='campaigns_p_scene_i_0d4a11_idx'),
        ),
        migrations.AddIndex(
            model_name='post',
            index=models.Index(fields=['scene', 'revision'], name='campaigns_p_scene_i_314b2e_idx'),
        ),
    ]
