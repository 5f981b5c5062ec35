import campaigns.ids
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('campaigns', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='AskedTest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('act', models.JSONField()),
                ('audience', models.CharField(choices=[('open', 'Everyone'), ('shared', 'The GM and the roller'), ('gm', 'The GM alone')], default='open', max_length=8)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='asked_tests', to='campaigns.campaign')),
                ('persona', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.persona')),
                ('scene', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.scene')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Fight',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('state', models.JSONField(help_text='A rules.state.State.')),
                ('round', models.PositiveIntegerField(default=0)),
                ('started', models.DateTimeField(default=django.utils.timezone.now)),
                ('ended', models.DateTimeField(blank=True, null=True)),
                ('paused', models.CharField(blank=True, choices=[('gm', 'Paused by the GM.'), ('idle', 'Paused, because nobody acted for a whole round. Any order restarts it.'), ('approval', 'Paused until the GM approves an order.')], max_length=12)),
                ('lively_round', models.PositiveIntegerField(default=0, help_text='The last with a person in it.')),
                ('deadline', models.DateTimeField(blank=True, null=True)),
                ('remind_at', models.DateTimeField(blank=True, null=True)),
                ('question_deadline', models.DateTimeField(blank=True, null=True)),
                ('due_at', models.DateTimeField(blank=True, db_index=True, null=True)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fights', to='campaigns.campaign')),
                ('scene', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='fights', to='campaigns.scene')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Order',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('uid', models.CharField(default=campaigns.ids.new_uid, editable=False, max_length=12, unique=True)),
                ('created', models.DateTimeField(default=django.utils.timezone.now)),
                ('status', models.CharField(choices=[('unapproved', "Waiting for the GM's approval"), ('waiting', 'Waiting for its turn'), ('running', 'Under way'), ('returned', 'Returned')], default='waiting', max_length=12)),
                ('round', models.PositiveIntegerField(default=0, help_text='0 if it needs no turn.')),
                ('draft', models.JSONField(default=dict, help_text='A campaigns.story.posting.Draft.')),
                ('acts', models.JSONField(blank=True, default=list, help_text='Those still to play.')),
                ('fallback', models.CharField(choices=[('autopilot', 'Another foe, or improvise'), ('nearest', 'Another foe, or ask me'), ('ask', 'Ask me')], default='autopilot', max_length=12)),
                ('keep_turn', models.BooleanField(default=False)),
                ('plea', models.BooleanField(default=False, help_text='It asks the GM to go beyond the rules.')),
                ('why', models.CharField(blank=True, choices=[('fell_back', 'Things had changed, so your fallback was played without this text.'), ('illegal', 'It could no longer be done. Nothing was spent on it.'), ('down', 'The character was out of the fight before their turn came.'), ('lost_turn', 'The character lost that turn.'), ('fight_over', 'The fight ended first.'), ('gm', 'The GM sent it back.'), ('corrected', 'After a correction by the GM, it could no longer be done.')], max_length=12)),
                ('reason', models.JSONField(blank=True, help_text="The GM's words, or a refusal.", null=True)),
                ('improvised', models.PositiveSmallIntegerField(blank=True, help_text='Once the autopilot has it, how many actions it has taken.', null=True)),
                ('author', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('campaign', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='orders', to='campaigns.campaign')),
                ('fight', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='orders', to='combat.fight')),
                ('persona', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.persona')),
                ('post', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='campaigns.post')),
                ('scene', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.scene')),
            ],
            options={
                'ordering': ['pk'],
            },
        ),
        migrations.CreateModel(
            name='Pace',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('round_hours', models.PositiveSmallIntegerField(blank=True, default=48, null=True)),
                ('question_hours', models.PositiveSmallIntegerField(default=12)),
                ('skip_weekends', models.BooleanField(default=False)),
                ('time_zone', models.CharField(default='UTC', help_text='Of the weekends.', max_length=64)),
                ('npcs_automatic', models.BooleanField(default=False)),
                ('moderated', models.BooleanField(default=False)),
                ('unapproved_go_through', models.BooleanField(default=False)),
                ('campaign', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='campaigns.campaign')),
            ],
        ),
        migrations.AddConstraint(
            model_name='fight',
            constraint=models.UniqueConstraint(condition=models.Q(('ended', None)), fields=('scene',), name='one_fight_a_scene'),
        ),
    ]
